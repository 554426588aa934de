#pragma once

#include <filesystem>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::assimp {

enum class Format : std::uint8_t { none, obj, ply, gltf };

/// By the name's extension.
Format format_of(const std::filesystem::path& path);

/// A file's triangles in its own axes and units, with its node transforms applied.
struct Imported {
  std::vector<Triangle> triangles;  ///< Not numbered. Texture coordinates are NaN where the file has none.
  double rounding = 0;              ///< The most that reading has moved a coordinate.
};

/// An error gives the cause alone; the caller adds the file's name.
Result<Imported> import_mesh(const std::filesystem::path& path);

}  // namespace dtc::assimp
