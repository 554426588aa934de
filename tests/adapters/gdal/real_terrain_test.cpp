#include <sstream>

#include <dtc/gdal/soil_map.hpp>

#include "services/base/vector_math.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {

TEST_CASE("real rasters give the elevations that GDAL reads at their pixel centres") {
  const auto table = outside_file("data/terrain/probes.csv");
  if (!table) return;
  std::string text = read_file(*table);
  std::ranges::replace(text, ',', ' ');
  std::istringstream lines(text.substr(text.find('\n') + 1));
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    CAPTURE(line);
    std::istringstream words(line);
    std::string file;
    Vec2 place;
    words >> file >> place.x >> place.y;
    const double height = probe(must(gdal::open_raster_terrain(table->parent_path() / file)), place);
    if (double expected = 0; words >> expected) {
      CHECK(height == near(expected, 0.001));  // The table has millimetres.
    } else {
      CHECK(std::isnan(height));
    }
  }
  CHECK(count >= 14);
}

TEST_CASE("two zipped SRTM tiles in a folder have no seam") {
  const auto folder = outside_file("data/terrain/bayreuth");
  if (!folder) return;
  const auto terrain = must(gdal::open_raster_terrain(*folder));
  CHECK(terrain.georeference.origin().y == near(50, 1e-9));
  CHECK(probe(terrain, {11.3, 49.7}) == near(546, 1e-6));
  CHECK(probe(terrain, {11.5, 50.5}) == near(606, 1e-6));
  for (int y = -100; y <= 100; ++y)
    CHECK(height_at(terrain, {5, 1.0 * y}) == near(height_at(terrain, {5, y + 1.0}), 1));
}

TEST_CASE("a real soil map lies on its terrain") {
  const auto folder = outside_file("data/terrain/nucice");
  if (!folder) return;
  const auto terrain = must(gdal::open_raster_terrain(*folder / "dem.tif"));
  const std::vector<Soil> soils{{"default"}, {"sandy-loam"}, {"loam"}};
  const path map = *folder / "soils.shp";
  check_error(gdal::open_soil_map(map, terrain.georeference, soils, {.field = "Soil"}), ErrorCode::bad_file,
              "'L', 'SAL'");

  // The counts are gdal_rasterize's, on the terrain's pixels. The second map is in degrees, on another datum.
  const TemporaryFolder scratch;
  std::vector<Vec2> places;
  for (int y = -825; y <= 825; y += 10) {
    for (int x = -945; x <= 945; x += 10) places.push_back({1.0 * x, 1.0 * y});
  }
  for (const path& file : {map, convert_vectors(map, scratch / "soils.geojson", "-t_srs EPSG:4326")}) {
    std::vector<SoilProfile> profiles(places.size());
    must(must(gdal::open_soil_map(file, terrain.georeference, soils, {.field = "note"}))(places, profiles));
    const auto pixels = [&](SoilId soil) {
      return static_cast<double>(std::ranges::count(
          profiles, soil, [](const SoilProfile& profile) { return profile.strata[0].soil; }));
    };
    CHECK(pixels(1) == near(7855, 3));
    CHECK(pixels(2) == near(746, 3));
  }
}

}  // namespace dtc::test
