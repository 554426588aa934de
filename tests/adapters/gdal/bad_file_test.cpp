#include <cpl_conv.h>

#include <set>

#include "services/base/vector_math.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

/// A whole degree at 10 east, 45 north.
Raster one_degree(int side, const std::string& driver) {
  const double step = 1.0 / (side - 1);
  return {.columns = side,
          .rows = side,
          .transform{10 - step / 2, step, 0, 46 + step / 2, 0, -step},
          .crs = "EPSG:4326",
          .type = GDT_Int16,
          .driver = driver};
}

std::set<path> files_in(const TemporaryFolder& folder) {
  return {std::filesystem::directory_iterator(folder / ""), {}};
}

}  // namespace

TEST_CASE("a missing, empty or foreign file is named, with the cause") {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "none");
  for (const auto& [file, words] : {std::pair{folder / "absent.tif", "absent.tif: there is no such file"},
                                    {folder.write("empty.tif", ""), "empty.tif: the file is empty"},
                                    {folder.write("page.tif", "<html>Not found</html>"), "is no GeoTIFF"},
                                    {folder / "none", "none: the folder has no file"},
                                    {write_raster(folder / "line.tif", {.rows = 1}), "2 by 2"}}) {
    check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, words);
  }
}

TEST_CASE("every format is read whole, and refused when cut short, leaving no file behind") {
  const TemporaryFolder folder;
  const path zip = folder / "zipped.zip";
  const path gzip = folder / "N45E010.hgt.gz";
  const std::vector<path> files{
      write_raster(folder / "strips.tif", {.columns = 99, .rows = 99}),
      write_raster(
          folder / "tiled.tif",
          {.columns = 99, .rows = 99, .options = "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16 COMPRESS=DEFLATE"}),
      write_raster(folder / "grid.asc", {.columns = 99, .rows = 99, .driver = "AAIGrid"}),
      write_raster(folder / "cell.dt0", one_degree(121, "DTED")),
      write_raster(folder / "N45E010.hgt", one_degree(1201, "SRTMHGT")),
      write_raster(folder / "quad.dem", one_degree(121, "USGSDEM")),
      write_raster(folder / "package.gpkg", {.driver = "GPKG"}),
      zip,
      gzip};
  pack(files[0], "/vsizip/" + zip.string() + "/strips.tif");
  pack(files[4], "/vsigzip/" + gzip.string());
  for (const path& file : files) std::filesystem::remove(file.string() + ".aux.xml");
  const std::set<path> before = files_in(folder);

  for (const path& file : files) {
    CAPTURE(file);
    {
      const auto terrain = must(gdal::open_raster_terrain(file));
      const double middle = height_at(terrain, {0, 0});
      CHECK(std::set{130.0, 247.0, 280.0, 1900.0}.contains(std::round(middle * 1e4) / 1e4));
    }
    const std::string bytes = read_file(file);
    for (const double share : {0.001, 0.005, 0.01, 0.1, 0.5, 0.9, 0.99}) {
      CAPTURE(share);
      const TemporaryFolder other;
      const auto size = static_cast<std::size_t>(share * static_cast<double>(bytes.size()));
      check_error(gdal::open_raster_terrain(other.write(file.filename().string(), bytes.substr(0, size))),
                  ErrorCode::bad_file, file.filename().string());
    }
  }
  CHECK(files_in(folder) == before);
}

TEST_CASE("damage that is met only later is an error each time, and never a height") {
  const TemporaryFolder folder;
  const path file = write_raster(folder / "long.tif", {.rows = 6400, .options = "BLOCKYSIZE=8"});
  const auto terrain = must(gdal::open_raster_terrain(file, {.cache_bytes = 0}));
  std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
  const Vec2 place{0, -20'000};
  for (int attempt = 0; attempt < 2; ++attempt) {
    double height = no_height;
    check_error(terrain.heights({&place, 1}, {&height, 1}), ErrorCode::bad_file,
                "long.tif: the file is truncated");
    CHECK(std::isnan(height));
    std::vector<Triangle> triangles;
    check_error(terrain.triangles(everywhere, triangles), ErrorCode::bad_file, "truncated");
    CHECK(triangles.empty());
  }
}

TEST_CASE("network paths are refused, also within a VRT") {
  const TemporaryFolder folder;
  const auto vrt = [&](const std::string& name, const std::string& source) {
    return folder.write(
        name, R"(<VRTDataset rasterXSize="9" rasterYSize="9"><VRTRasterBand band="1"><SimpleSource>)"
              R"(<SourceFilename relativeToVRT="1">)" +
                  source + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
  };
  for (const std::string address :
       {"http://localhost/a.tif", "/vsicurl/http://localhost/a.tif", "/vsizip//vsicurl/localhost/a.zip"}) {
    check_error(gdal::open_raster_terrain(address), ErrorCode::bad_file, "only local files");
    vrt("inner.vrt", address);
    check_error(gdal::open_raster_terrain(vrt("outer.vrt", "inner.vrt")), ErrorCode::bad_file,
                "only local files");
  }
  check_error(gdal::open_raster_terrain(vrt("lost.vrt", "gone.tif")), ErrorCode::bad_file,
              "gone.tif is missing");
}

TEST_CASE("the host's GDAL hears of no error, and keeps its settings") {
  const TemporaryFolder folder;
  const std::string bytes = read_file(write_raster(folder / "whole.tif"));
  static int heard = 0;
  const CPLErrorHandler former = CPLSetErrorHandler([](CPLErr, CPLErrorNum, const char*) { ++heard; });
  CPLSetThreadLocalConfigOption("GTIFF_IGNORE_READ_ERRORS", "YES");
  check_error(gdal::open_raster_terrain(folder.write("cut.tif", bytes.substr(0, bytes.size() / 2))),
              ErrorCode::bad_file, "truncated");
  CHECK(heard == 0);
  CHECK(std::string(CPLGetConfigOption("GTIFF_IGNORE_READ_ERRORS", "")) == "YES");
  CHECK(CPLGetConfigOption("GTIFF_REPORT_COMPD_CS", nullptr) == nullptr);
  CPLError(CE_Warning, CPLE_AppDefined, "the host's own");
  CHECK(heard == 1);
  CPLSetThreadLocalConfigOption("GTIFF_IGNORE_READ_ERRORS", nullptr);
  CPLSetErrorHandler(former);
}

}  // namespace dtc::test
