#include <dtc/gdal/units.hpp>

#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

/// 100 everywhere but at the centre.
Raster with_centre(double stored, GDALDataType type = GDT_Float32, std::optional<double> nodata = {}) {
  return {.value = [=](int column, int row) { return column == 10 && row == 10 ? stored : 100; },
          .type = type,
          .adjust =
              [=](GDALDatasetH, GDALRasterBandH band) {
                if (nodata) GDALSetRasterNoDataValue(band, *nodata);
              }};
}

Raster in_unit(const char* unit) {
  return {.adjust = [=](GDALDatasetH, GDALRasterBandH band) { GDALSetRasterUnitType(band, unit); }};
}

double centre_of(const Raster& raster, const gdal::RasterOptions& options = {}) {
  return height_at(terrain_of(raster, options), {0, 0});
}

constexpr std::string_view grid_header = "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 10\n";

}  // namespace

TEST_CASE("voids of every spelling are voids") {
  Raster masked = with_centre(7);
  masked.adjust = [](GDALDatasetH dataset, GDALRasterBandH band) {
    GDALCreateDatasetMaskBand(dataset, GMF_PER_DATASET);
    GDALFillRaster(GDALGetMaskBand(band), 255, 0);
    std::uint8_t zero = 0;
    REQUIRE(GDALRasterIO(GDALGetMaskBand(band), GF_Write, 10, 10, 1, 1, &zero, 1, 1, GDT_Byte, 0, 0) ==
            CE_None);
  };
  for (int i = 0;
       const Raster& raster :
       {with_centre(0, GDT_Int16, 0), with_centre(-99.9, GDT_Float32, -99.9),
        with_centre(-99.9F, GDT_Float64, -99.9), with_centre(no_height, GDT_Float32, 0),
        with_centre(infinity), with_centre(-infinity), with_centre(-9999), with_centre(-9999, GDT_Float32, 0),
        with_centre(-32767, GDT_Int16), with_centre(-32768, GDT_Int16), with_centre(32767, GDT_Int16),
        with_centre(65535, GDT_UInt16), with_centre(-3.4e38), with_centre(1.70141e38),
        with_centre(-1.7976931348623157e308, GDT_Float64), masked}) {
    CAPTURE(++i);
    const auto terrain = terrain_of(raster);
    CHECK(std::isnan(height_at(terrain, {0, 0})));
    CHECK(height_at(terrain, {10, 0}) == 100);
  }
}

TEST_CASE("real depths, and zero, are ground") {
  for (const double height : {0.0, -430.0, -10'900.0, 8848.0})
    CHECK(centre_of(with_centre(height)) == height);
  CHECK(centre_of(with_centre(-9999), {.nodata = -32768.0}) == -9999);
  CHECK(centre_of(with_centre(0, GDT_Int16, 0), {.nodata = -1.0}) == 0);
  CHECK(std::isnan(centre_of(with_centre(-999), {.nodata = -999.0})));
}

TEST_CASE("scale and offset apply to heights, and not to the mark of a void") {
  const auto scaled = [](double stored) {
    Raster raster = with_centre(stored, GDT_Int16);
    raster.adjust = [](GDALDatasetH, GDALRasterBandH band) {
      GDALSetRasterScale(band, 0.01);
      GDALSetRasterOffset(band, 500);
      GDALSetRasterNoDataValue(band, 77);
    };
    return centre_of(raster);
  };
  CHECK(scaled(1234) == near(512.34, 1e-9));
  CHECK(scaled(-9999) == near(400.01, 1e-9));
  CHECK(std::isnan(scaled(77)));
}

TEST_CASE("heights in other units become metres") {
  CHECK(centre_of(in_unit("ft")) == near(130 * 0.3048, 1e-9));
  CHECK(centre_of(in_unit("US survey foot")) == near(130 * 1200.0 / 3937, 1e-9));
  CHECK(centre_of(in_unit("Centimeters")) == near(1.3, 1e-9));
  CHECK(centre_of(in_unit("ft"), {.vertical_unit = 1.0}) == 130);
  CHECK(centre_of({.crs = "EPSG:32633+6360"}) == near(130 * 1200.0 / 3937, 1e-9));
  CHECK(centre_of({}, {.crs = "EPSG:32633+8228"}) == near(130 * 0.3048, 1e-9));
  CHECK(centre_of({.crs = "EPSG:32633+5715"}) == -130);  // Depths below mean sea level.
  CHECK(centre_of({.transform{6.5e6, 10, 0, 2e6, 0, -10}, .crs = "EPSG:2227+5703"}) == near(130, 1e-9));
  check_error(gdal::length_of_unit("cubit"), ErrorCode::invalid_argument, "us-survey-foot");
}

TEST_CASE("a vertical unit in doubt is asked for") {
  const TemporaryFolder folder;
  for (const Raster& raster :
       {in_unit("cubit"), Raster{.transform{6.5e6, 10, 0, 2e6, 0, -10}, .crs = "EPSG:2227"}}) {
    check_error(gdal::open_raster_terrain(write_raster(folder / "a.tif", raster)), ErrorCode::bad_file,
                "terrain.vertical_unit");
  }
}

TEST_CASE("one of several bands or subdatasets is chosen by terrain.band") {
  const TemporaryFolder folder;
  const path bands = write_raster(
      folder / "bands.tif",
      {.bands = 2, .adjust = [](GDALDatasetH, GDALRasterBandH band) { GDALSetDescription(band, "ground"); }});
  write_raster(folder / "pages.tif");
  const path pages = write_raster(
      folder / "pages.tif", {.value = [](int, int) { return 1130; }, .options = "APPEND_SUBDATASET=YES"});
  for (const path& file : {bands, pages}) {
    check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, "set terrain.band");
    check_error(gdal::open_raster_terrain(file, {.band = "3"}), ErrorCode::bad_file, "terrain.band is '3'");
    CHECK(height_at(must(gdal::open_raster_terrain(file, {.band = "2"})), {0, 0}) == 1130);
  }
  CHECK(height_at(must(gdal::open_raster_terrain(bands, {.band = "ground"})), {0, 0}) == 130);
  check_error(gdal::open_raster_terrain(write_raster(
                  folder / "photo.tif", {.type = GDT_Byte, .bands = 3, .options = "PHOTOMETRIC=RGB"})),
              ErrorCode::bad_file, "colour picture");
}

TEST_CASE("an ASCII grid reads the same however it was saved") {
  const TemporaryFolder folder;
  const std::string header(grid_header);
  for (int i = 0; const std::string& text :
                  {header + "1 2.5 3\n4 5 -9999\n", "\xEF\xBB\xBF" + header + "1 2.5 3\n4 5 -9999",
                   header + "1\t2,5\t3 4\n5\tnan\n\n", header + "NODATA_value nan\n1 +25e-1 3\n4 5 NaN\n",
                   header + "NODATA_value 6\n1 2.5 3\n4 5 6.0\n", header + "1 2.5 3\n4 5 -inf\n",
                   header + "1 2.5 3\n4 5 inf\n",
                   std::string("NCOLS 3\r\nNROWS 2\r\nXLLCENTER 1005\r\nYLLCENTER 2005\r\nCELLSIZE 10\r\n1 "
                               "2.5 3\r\n4 5 -9999\r\n")}) {
    CAPTURE(text);
    const auto terrain = must(gdal::open_raster_terrain(folder.write(std::to_string(++i) + ".asc", text)));
    CHECK(probe(terrain, {1015, 2015}) == 2.5);
    CHECK(probe(terrain, {1005, 2005}) == 4);
    CHECK(std::isnan(probe(terrain, {1025, 2005})));
  }
  const auto void_first =
      must(gdal::open_raster_terrain(folder.write("void.asc", header + "nan 2 3\n4 5 6\n")));
  CHECK(std::isnan(probe(void_first, {1005, 2015})));
  CHECK(probe(void_first, {1015, 2015}) == 2);
  CHECK(probe(void_first, {1025, 2005}) == 6);
}

TEST_CASE("an ASCII grid with a word, or too few or too many values, is refused") {
  const TemporaryFolder folder;
  for (const auto& [rows, words] : {std::pair{"1 2 3\n4 N/A 6\n", "line 7 has 'N/A'"},
                                    {"1 2 3\n4 5", "truncated"},
                                    {"1 2 3 4\n5 6 7 8\n", "8 values"},
                                    {"1,2,3\n4,5,6\n", "'1,2,3'"}}) {
    check_error(gdal::open_raster_terrain(folder.write("a.asc", std::string(grid_header) + rows)),
                ErrorCode::bad_file, words);
  }
}

}  // namespace dtc::test
