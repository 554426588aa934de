#include "services/base/vector_math.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

/// A degree of longitude and of latitude on WGS 84 at 60 degrees north, in metres, from its radii of
/// curvature.
constexpr Vec2 degree_at_60{55'800.00, 111'412.29};
constexpr double us_foot = 1200.0 / 3937;

/// Pixels of a thousandth of a degree.
Raster about_longitude(double longitude) {
  return {.transform{longitude - 0.0105, 0.001, 0, 60.0105, 0, -0.001}, .crs = "EPSG:4326"};
}

bool has(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("degrees become metres, whichever way longitudes are counted") {
  for (const double longitude : {10.0, -120.0, 350.0, 180.0}) {
    CAPTURE(longitude);
    const auto terrain = terrain_of(about_longitude(longitude));
    CHECK(terrain.step.x == near(degree_at_60.x / 1000, 1e-4));
    CHECK(terrain.step.y == near(degree_at_60.y / 1000, 1e-4));
    CHECK(height_at(terrain, {degree_at_60.x / 1000, 0}) == near(131, 1e-4));
    CHECK(height_at(terrain, {0, degree_at_60.y / 200}) == near(120, 1e-4));
    CHECK(probe(terrain, {longitude - 360 + 0.01, 59.99}) == near(160, 1e-6));
    CHECK(must(terrain.georeference.to_file({55.8, 0})).x == near(longitude + 0.001, 1e-8));
    CHECK(terrain.georeference.working_origin() == Vec2{0, 0});
    CHECK(triangles_in(terrain, everywhere).size() == 800);
  }
  CHECK(height_at(terrain_of(about_longitude(350), {.origin = Vec2{-9.999, 60}}), {0, 0}) == near(131, 1e-6));
}

TEST_CASE("a global raster has ground on both sides of its seam") {
  const auto terrain = terrain_of({.columns = 361,
                                   .rows = 181,
                                   .transform{-0.5, 1, 0, 90.5, 0, -1},
                                   .crs = "EPSG:4326",
                                   .value = [](int column, int /*row*/) { return column % 360; }},
                                  {.origin = Vec2{0, 0}});
  CHECK(probe(terrain, {-2, 1}) == near(358, 1e-6));
  CHECK(probe(terrain, {2, 1}) == near(2, 1e-6));
  CHECK(triangles_in(terrain, around({0, 0}, 1000)).size() == 8);
}

TEST_CASE("Web Mercator gives way to a grid of true scale") {
  // y = a ln tan(45 + 60 / 2 degrees); a metre of the map is a degree's length over 111,319.49 m.
  const auto terrain = terrain_of({.transform{-105, 10, 0, 8'399'737.89 + 105, 0, -10}, .crs = "EPSG:3857"});
  CHECK(terrain.step.x == near(10 * degree_at_60.x / 111'319.49, 1e-4));
  CHECK(terrain.step.y == near(10 * degree_at_60.y / 2 / 111'319.49, 1e-4));
  CHECK(height_at(terrain, {50.126, 0}) == near(140, 1e-3));
  CHECK(has(terrain.georeference.working_wkt(), "Oblique Stereographic"));
  CHECK(terrain_of({.transform{-105, 10, 0, 105, 0, -10}, .crs = "EPSG:3857"}).step.y == near(9.9331, 1e-4));
}

TEST_CASE("grids of true scale stay as they are") {
  CHECK(has(terrain_of({}).georeference.working_wkt(), "UTM zone 33N"));
  // Gauss-Krueger has its northing first, and Antarctic polar stereographic has two axes that point north.
  for (const auto& [crs, x, y] :
       {std::tuple{"EPSG:31467", 3.5e6, 5.5e6}, {"EPSG:3031", 0, 2.08e6}, {"EPSG:25832", 1e6, 5.5e6}}) {
    const auto terrain = terrain_of({.transform{x - 105, 10, 0, y + 105, 0, -10}, .crs = crs});
    CHECK(terrain.georeference.working_origin() == Vec2{x, y});
    CHECK(height_at(terrain, {10, -10}) == 133);
  }
}

TEST_CASE("a grid in feet becomes the same grid in metres") {
  const Raster raster{.transform{6'561'666, 10, 0, 2'000'000, 0, -10}, .crs = "EPSG:2227"};
  const auto terrain = terrain_of(raster, {.vertical_unit = us_foot});
  CHECK(terrain.step.x == near(10 * us_foot, 1e-8));
  CHECK(terrain.georeference.working_origin().x == near(6'561'771 * us_foot, 1e-6));
  CHECK(height_at(terrain, {10 * us_foot, 0}) == near(131 * us_foot, 1e-6));
  CHECK(has(terrain.georeference.working_wkt(), R"("Easting at false origin",2000000)"));
  CHECK(!has(terrain.georeference.working_wkt(), "foot"));
}

TEST_CASE("south-up and rotated rasters lie where their files say") {
  CHECK(height_at(terrain_of({.transform{500'000, 10, 0, 5'000'000, 0, 10}}), {10, 30}) == near(137, 1e-9));
  // Columns run along (0.8, 0.6), and rows along (0.6, -0.8).
  const auto rotated = terrain_of({.transform{500'000, 8, 6, 5'000'000, 6, -8}});
  CHECK(height_at(rotated, {8, 6}) == near(131, 1e-6));
  CHECK(height_at(rotated, {6, -8}) == near(132, 1e-6));
}

TEST_CASE("axes that point west or south are turned to east and north") {
  // South Africa's Lo29, on its central meridian: x is a westing, and y a southing.
  const auto lo = terrain_of({.transform{-105, 10, 0, 2'900'000, 0, -10}, .crs = "EPSG:2053"});
  CHECK(height_at(lo, {10, 0}) == near(129, 1e-4));
  CHECK(height_at(lo, {0, 10}) == near(132, 1e-4));
  const auto site =
      terrain_of({}, {.crs = R"(LOCAL_CS["site",UNIT["foot",0.3048],AXIS["X",WEST],AXIS["Y",NORTH]])",
                      .vertical_unit = 1.0});
  CHECK(height_at(site, {3.048, 3.048}) == near(127, 1e-6));
}

TEST_CASE("a raster with no coordinate system is in metres, unless it looks like degrees") {
  const auto plain = terrain_of({.transform{0, 2, 0, 42, 0, -2}, .crs = ""});
  CHECK(height_at(plain, {2, 0}) == 131);
  CHECK(plain.georeference.working_wkt().empty());

  const TemporaryFolder folder;
  Raster raster = about_longitude(10);
  raster.crs.clear();
  const path file = write_raster(folder / "bare.tif", raster);
  check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, "terrain.crs");
  CHECK(must(gdal::open_raster_terrain(file, {.crs = "EPSG:4326"})).step.x == near(55.8, 1e-3));
  CHECK(must(gdal::open_raster_terrain(file, {.horizontal_unit = 1.0})).step.x == near(0.001, 1e-12));
  check_error(gdal::open_raster_terrain(file, {.crs = "EPSG:0"}), ErrorCode::invalid_argument, "terrain.crs");
}

TEST_CASE("a height map with no place needs the size of its pixels") {
  const TemporaryFolder folder;
  const path file =
      write_raster(folder / "map.png", {.transform{}, .crs = "", .type = GDT_UInt16, .driver = "PNG"});
  check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, "terrain.horizontal_unit");
  CHECK(height_at(must(gdal::open_raster_terrain(file, {.horizontal_unit = 4.0})), {4, 4}) == 129);
}

TEST_CASE("coordinates that do not fit their system say what to set") {
  const TemporaryFolder folder;
  const path file = write_raster(folder / "wrong.tif", {.crs = "EPSG:4326"});
  check_error(gdal::open_raster_terrain(file), ErrorCode::bad_file, "terrain.crs");
  CHECK(must(gdal::open_raster_terrain(file, {.crs = "EPSG:32633"})).step.x == 10);
  check_error(gdal::open_raster_terrain(file, {.origin = Vec2{no_height, 0}}), ErrorCode::invalid_argument,
              "terrain.origin");
  check_error(gdal::open_raster_terrain(write_raster(folder / "a.tif", about_longitude(120)),
                                        {.origin = Vec2{60, 120}}),
              ErrorCode::bad_file, "longitude before latitude");
}

}  // namespace dtc::test
