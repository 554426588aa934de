#include <ogr_srs_api.h>

#include <stdexcept>

#include <dtc/gdal/writers.hpp>

#include "adapters/gdal/png_writer.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

Status numbered_posts(const PostBox& box, std::span<double> values) {
  std::size_t i = 0;
  for (int y = box.min.y; y <= box.max.y; ++y) {
    for (int x = box.min.x; x <= box.max.x; ++x) values[i++] = x + y / 1024.0;
  }
  return {};
}

/// Reads with GDAL alone.
struct Written {
  explicit Written(const path& file) : dataset(GDALOpen(file.string().c_str(), GA_ReadOnly), GDALClose) {
    REQUIRE(dataset != nullptr);
    GDALGetGeoTransform(dataset.get(), transform.data());
  }
  double pixel(int column, int row, int band = 1) const {
    double value = no_height;
    CHECK(GDALRasterIO(GDALGetRasterBand(dataset.get(), band), GF_Read, column, row, 1, 1, &value, 1, 1,
                       GDT_Float64, 0, 0) == CE_None);
    return value;
  }
  double at(double x, double y) const {
    return pixel(static_cast<int>((x - transform[0]) / transform[1]),
                 static_cast<int>((y - transform[3]) / transform[5]));
  }
  std::unique_ptr<void, decltype(&GDALClose)> dataset;
  std::array<double, 6> transform{};
};

}  // namespace

TEST_CASE("a raster of posts has a pixel centred on each, north up, in the working coordinates") {
  const TemporaryFolder folder;
  const std::vector<PostBox> boxes{{{-4, -2}, {3, 5}}, {}, {{100, 90}, {300, 200}}};
  must(gdal::write_post_raster(folder / "a.tif", terrain_of({}).georeference, 0.5, boxes, numbered_posts));
  const Written file(folder / "a.tif");
  CHECK(file.transform == std::array<double, 6>{500'105 - 2.25, 0.5, 0, 4'999'895 + 100.25, 0, -0.5});
  CHECK(std::string(OSRGetAuthorityCode(GDALGetSpatialRef(file.dataset.get()), nullptr)) == "32633");
  for (const auto [x, y] : {Vec2{-4, -2}, {3, 5}, {123, 91}, {124, 150}, {300, 200}}) {
    CHECK(file.at(500'105 + x / 2, 4'999'895 + y / 2) == x + y / 1024);
  }
  CHECK(file.at(500'105 + 2, 4'999'895) == 0);
}

TEST_CASE("a raster of posts over degrees carries its local projection") {
  const TemporaryFolder folder;
  const auto terrain = terrain_of({.transform{9.9895, 0.001, 0, 60.0105, 0, -0.001}, .crs = "EPSG:4326"});
  must(gdal::write_post_raster(folder / "a.tif", terrain.georeference, 0.1, {}, {}));
  const Written file(folder / "a.tif");
  CHECK(OSRGetProjParm(GDALGetSpatialRef(file.dataset.get()), SRS_PP_LATITUDE_OF_ORIGIN, 0, nullptr) ==
        near(60, 1e-9));
  CHECK(OSRGetProjParm(GDALGetSpatialRef(file.dataset.get()), SRS_PP_CENTRAL_MERIDIAN, 0, nullptr) ==
        near(10, 1e-9));
  CHECK(file.at(0, 0) == 0);
}

TEST_CASE("posts 30 km apart make a small file, and only they are read") {
  const TemporaryFolder folder;
  const std::vector<PostBox> boxes{{{0, 0}, {15, 15}}, {{204'800, 204'800}, {204'815, 204'815}}};
  std::size_t posts = 0;
  must(gdal::write_post_raster(folder / "a.tif", gdal::Georeference(), 0.1, boxes,
                               [&](const PostBox& box, std::span<double> values) {
                                 posts += values.size();
                                 return numbered_posts(box, values);
                               }));
  CHECK(posts == 2 * 16 * 16);
  CHECK(std::filesystem::file_size(folder / "a.tif") < 3'000'000);
  CHECK(Written(folder / "a.tif").at(20'480, 20'480) == 205'000);
}

TEST_CASE("a raster that cannot be finished is an error, and leaves no file") {
  const TemporaryFolder folder;
  const gdal::Georeference plain;
  const std::vector<PostBox> boxes{{{0, 0}, {1, 1}}};
  check_error(gdal::write_post_raster(
                  folder / "a.tif", plain, 0.1, boxes,
                  [](const PostBox&, std::span<double>) -> Status { throw std::runtime_error("gone"); }),
              ErrorCode::command_failed, "gone");
  CHECK(!std::filesystem::exists(folder / "a.tif"));
  check_error(gdal::write_post_raster(folder / "no/a.tif", plain, 0.1, boxes, numbered_posts),
              ErrorCode::bad_file, "a.tif");
  const std::vector<PostBox> far{boxes[0],
                                 {{max_post_index, max_post_index}, {max_post_index, max_post_index}}};
  check_error(gdal::write_post_raster(folder / "a.tif", plain, 0.1, far, numbered_posts),
              ErrorCode::limit_exceeded, "too many");
}

TEST_CASE("a PNG holds its pixels from the top down") {
  const TemporaryFolder folder;
  const std::vector<std::uint8_t> rgb{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
  must(gdal::write_png(folder / "a.png", 3, 2, rgb));
  CHECK(read_file(folder / "a.png").starts_with("\x89PNG"));
  CHECK(Written(folder / "a.png").pixel(2, 0, 1) == 7);
  CHECK(Written(folder / "a.png").pixel(0, 1, 3) == 12);
  check_error(gdal::write_png(folder / "b.png", 3, 3, rgb), ErrorCode::invalid_argument, "18 bytes");
  check_error(gdal::write_png(folder / "no/b.png", 3, 2, rgb), ErrorCode::bad_file, "b.png");
}

}  // namespace dtc::test
