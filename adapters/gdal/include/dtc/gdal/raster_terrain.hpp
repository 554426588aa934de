#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include <dtc/gdal/georeference.hpp>
#include <dtc/ground.hpp>

namespace dtc::gdal {

/// What a file leaves open or gets wrong. Errors name each field as the scenario key `terrain.<field>`.
struct RasterOptions {
  std::string crs;   ///< Takes the place of the file's: "EPSG:4326", WKT or a PROJ string.
  std::string band;  ///< A band's or subdataset's number (from 1) or name, or a file's name in a zip.
  std::optional<double> vertical_unit;    ///< m; see `length_of_unit`. Takes the place of the file's.
  std::optional<double> horizontal_unit;  ///< m, for a file with no coordinate system.
  std::optional<double> nodata;           ///< A stored value that means a void, in place of the file's.
  std::optional<Vec2> origin;             ///< In file coordinates. The centre by default.
  std::size_t cache_bytes = std::size_t{32} << 20U;  ///< The most that the windows read so far may hold.
};

/// A raster's ground in local metres. The commands keep its files open, describe exactly the same surface,
/// and may be called by any thread.
struct RasterTerrain {
  SupplyHeights heights;
  /// Two counter-clockwise triangles to each square of four pixel centres, less those with a void corner.
  /// Texture coordinates run from (0, 0) to (1, 1) across the raster, v upwards in its picture.
  SupplyTriangles triangles;
  std::string name;  ///< For `Settings::terrain_name`: equal wherever the data and the origin are equal.
  Box2 bounds;       ///< Holds every node, in local metres.
  Vec2 step;         ///< m from one column, and one row, to the next, at the origin. Both are positive.
  Georeference georeference;
};

/// Opens files, and folders of files, as one terrain. Several must be tiles of one lattice.
Result<RasterTerrain> open_raster_terrain(std::span<const std::filesystem::path> paths,
                                          const RasterOptions& options = {});
Result<RasterTerrain> open_raster_terrain(const std::filesystem::path& path,
                                          const RasterOptions& options = {});

}  // namespace dtc::gdal
