#pragma once

#include <array>
#include <filesystem>
#include <span>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::assimp {

/// sRGB, from 0 to 1, as in `Soil::colour`.
using Colour = std::array<float, 3>;

/// Writes triangles that have z up as binary glTF, which has y up. `colours` is empty, or has one for each.
Status write_glb(const std::filesystem::path& path, std::span<const Triangle> triangles,
                 std::span<const Colour> colours = {});

}  // namespace dtc::assimp
