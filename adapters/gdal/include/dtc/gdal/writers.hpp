#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>

#include <dtc/gdal/georeference.hpp>
#include <dtc/grid.hpp>

namespace dtc::gdal {

/// Gives a value per post, as `Core::read_changes` does: rows from south to north, each from west to east.
using ReadPosts = std::function<Status(const PostBox&, std::span<double>)>;

/// Writes a sparse, tiled, compressed float32 GeoTIFF in the working coordinates: north up, with a pixel
/// centred on each post, and zero outside the boxes. Its cost follows the boxes, not the space between them.
/// With no boxes it holds a few zeros about the origin. Posts are `spacing` metres apart.
Status write_post_raster(const std::filesystem::path& path, const Georeference& terrain, double spacing,
                         std::span<const PostBox> boxes, const ReadPosts& read);

}  // namespace dtc::gdal
