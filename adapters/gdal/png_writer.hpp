#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include <dtc/result.hpp>

namespace dtc::gdal {

/// `rgb` holds three bytes a pixel, in rows from the top down.
Status write_png(const std::filesystem::path& path, std::size_t width, std::size_t height,
                 std::span<const std::uint8_t> rgb);

}  // namespace dtc::gdal
