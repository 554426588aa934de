#pragma once

// Makes the files that the tests read, with GDAL alone.

#include <gdal.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

#include <dtc/gdal/raster_terrain.hpp>

#include "tests/support/checks.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

using std::filesystem::path;

/// By default, 10 m pixels in UTM whose centre is at (500105, 4999895) and 130 m high; the ground there
/// rises 0.1 to the east and 0.2 to the south.
struct Raster {
  int columns = 21;
  int rows = 21;
  std::vector<double> transform{500'000, 10, 0, 5'000'000, 0, -10};  ///< GDAL's; empty for none.
  std::string crs = "EPSG:32633";
  std::function<double(int column, int row)> value = [](int column, int row) {
    return 100 + column + 2 * row;
  };
  GDALDataType type = GDT_Float32;
  int bands = 1;  ///< Each is 1000 above the one before.
  std::string driver = "GTiff";
  std::string options;
  std::function<void(GDALDatasetH, GDALRasterBandH)> adjust;
};

path write_raster(const path& file, const Raster& raster = {});
/// Copies a file to an address such as "/vsizip/a.zip/b.tif" or "/vsigzip/a.gz".
void pack(const path& file, const std::string& address);
/// As ogr2ogr does.
path convert_vectors(const path& from, const path& to, const std::string& arguments = {});

gdal::RasterTerrain terrain_of(const Raster& raster, const gdal::RasterOptions& options = {});
double height_at(const gdal::RasterTerrain& terrain, Vec2 local);
/// At a place in file coordinates.
double probe(const gdal::RasterTerrain& terrain, Vec2 file);
std::vector<Triangle> triangles_in(const gdal::RasterTerrain& terrain, const Box2& area);

}  // namespace dtc::test
