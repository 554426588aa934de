#include <dtc/gdal/features.hpp>

#include "services/base/vector_math.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

// A house with a door, a road on a bridge, a culvert, a bench, and a lake with an island.
constexpr std::string_view village = R"(<?xml version="1.0"?><osm version="0.6">
<node id="1" lat="45.1520" lon="15.0010"/><node id="2" lat="45.1520" lon="15.0012"/>
<node id="3" lat="45.1521" lon="15.0012"/><node id="4" lat="45.1521" lon="15.0010"/>
<node id="5" lat="45.1520" lon="15.0011"><tag k="entrance" v="main"/><tag k="width" v="1,5"/></node>
<node id="6" lat="45.1510" lon="15.0000"><tag k="amenity" v="bench"/></node>
<node id="7" lat="45.1510" lon="15.0030"/><node id="8" lat="45.1540" lon="15.0010"/>
<way id="1"><nd ref="1"/><nd ref="5"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/>
<tag k="building" v="yes"/><tag k="building:levels" v="4"/><tag k="name" v="The &quot;Inn&quot;"/></way>
<way id="2"><nd ref="6"/><nd ref="7"/><tag k="highway" v="primary"/><tag k="maxspeed" v="30 mph"/>
<tag k="bridge" v="yes"/><tag k="surface" v="gravel"/><tag k="width" v="wide"/></way>
<way id="3"><nd ref="6"/><nd ref="8"/><tag k="waterway" v="stream"/><tag k="tunnel" v="culvert"/></way>
<way id="4"><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="6"/></way>
<way id="5"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/></way>
<relation id="1"><member type="way" ref="4" role="outer"/><member type="way" ref="5" role="inner"/>
<tag k="type" v="multipolygon"/><tag k="natural" v="water"/></relation></osm>)";

std::vector<Feature> of_kind(std::vector<Feature> features, FeatureKind kind) {
  std::erase_if(features, [&](const Feature& feature) { return feature.kind != kind; });
  return features;
}

Feature only(const std::vector<Feature>& features, FeatureKind kind) {
  const std::vector<Feature> found = of_kind(features, kind);
  REQUIRE(found.size() == 1);
  return found.front();
}

double area_of(const std::vector<Vec2>& ring) {
  double twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i], ring[(i + 1) % ring.size()]);
  return std::abs(twice) / 2;
}

double area_of(const Feature& feature) {
  double area = area_of(feature.points);
  for (const std::vector<Vec2>& hole : feature.holes) area -= area_of(hole);
  return area;
}

}  // namespace

TEST_CASE("OpenStreetMap's tags become features, and a user's rules go before the standard ones") {
  const TemporaryFolder folder;
  const path file = folder.write("village.osm", village);
  const gdal::Georeference terrain = terrain_of({}).georeference;
  const std::vector<Feature> features = must(gdal::read_features(file, terrain));
  CHECK(features.size() == 3);
  const Feature house = only(features, FeatureKind::building);
  CHECK(house.height == 12);
  CHECK(area_of(house) == within_percent(15.73 * 11.11, 0.5));  // 0.0002 by 0.0001 degrees, at 45 north.
  REQUIRE(house.entrances.size() == 1);
  CHECK(house.entrances[0].width == 1.5);
  const Feature road = only(features, FeatureKind::road);
  CHECK(road.points[0].x == near(-105, 1e-6));  // The central meridian has an easting of 500,000.
  CHECK(road.speed_limit == near(13.41, 0.01));
  CHECK(road.width == 7);
  CHECK((road.bridge && !road.paved));
  CHECK(only(features, FeatureKind::water).holes.size() == 1);

  gdal::FeatureOptions options;
  options.rules.insert(
      options.rules.begin(),
      {{{{"Amenity", "table|Bench"}}, {.width = 2, .height = 0.5}},
       {{{"natural", "*"}}, {.form = FeatureForm::area}, gdal::FeatureRule::Makes::nothing}});
  const std::vector<Feature> own =
      must(gdal::read_features(file, terrain_of({}, {.origin = Vec2{5e5, 5e6}}).georeference, options));
  CHECK(only(own, FeatureKind::obstacle).height == 0.5);
  CHECK(of_kind(own, FeatureKind::water).empty());
  CHECK(only(own, FeatureKind::building).id == house.id);
  CHECK(must(gdal::read_features(file, terrain, {.area = around({9000, 0}, 10)})).empty());
}

TEST_CASE("GeoJSON, GeoPackage and shapefile in any coordinate system land in the same place") {
  const TemporaryFolder folder;
  const path json = folder.write("walls.geojson", R"({"type": "FeatureCollection",
    "crs": {"type": "name", "properties": {"name": "EPSG:32633"}}, "features": [
    {"type": "Feature", "properties": {"kind": "Obstacle", "HEIGHT": 2.5}, "geometry":
      {"type": "LineString", "coordinates": [[500115, 4999895], [500105, 4999925]]}}]})");
  const gdal::Georeference terrain = terrain_of({}).georeference;
  for (const path& file : {json, convert_vectors(json, folder / "a.gpkg", "-t_srs EPSG:4326"),
                           convert_vectors(json, folder / "b.shp", "-t_srs EPSG:3857")}) {
    const Feature wall = only(must(gdal::read_features(file, terrain)), FeatureKind::obstacle);
    CHECK(wall.height == 2.5);
    CHECK(length(wall.points.at(0) - Vec2{10, 0}) < 1e-3);
    CHECK(length(wall.points.at(1) - Vec2{0, 30}) < 1e-3);
  }
  const auto refused = [&](const path& file, const gdal::FeatureOptions& options, const char* words) {
    check_error(gdal::read_features(file, terrain, options), ErrorCode::bad_file, words);
  };
  refused(json, {.rules = {}}, "'height', 'kind': add to features.rules");
  refused(json, {.rules = {{{}, {.form = FeatureForm::line}}}}, "width");
  refused(json, {.layer = "roads"}, "'walls'");
  refused(json, {.crs = "EPSG:4326"}, "set features.crs");
  refused(folder / "none.osm", {}, "no such file");
  refused(folder.write("words.txt", "hello"), {}, "is no OSM");
  refused(folder.write("cut.osm", village.substr(0, 900)), {}, "truncated");
}

TEST_CASE("a surface above the ground gives a building with its courtyard, a tree and a wood") {
  const Raster ground{.columns = 60, .rows = 60, .transform = {500'000, 1, 0, 5'000'000, 0, -1}};
  Raster surface = ground;
  surface.value = [&](int x, int y) {
    const auto within = [&](int west, int north, int side) {
      return x >= west && x < west + side && y >= north && y < north + side;
    };
    const double leaves = 2.0 * ((x + y) % 2);
    if (within(5, 5, 12) && !within(9, 9, 4)) return ground.value(x, y) + 8;
    if (within(40, 5, 4)) return ground.value(x, y) + 9 + leaves;
    return ground.value(x, y) + (within(30, 30, 20) ? 15 + leaves : 0.5);
  };
  const TemporaryFolder folder;
  const path file = write_raster(folder / "surface.tif", surface);
  const gdal::RasterTerrain terrain = terrain_of(ground);
  const std::vector<Feature> features = must(gdal::read_height_features(file, terrain));
  const Feature house = only(features, FeatureKind::building);
  CHECK(house.points.size() == 4);
  CHECK(area_of(house) == near(144 - 16, 1e-6));
  CHECK(house.height == near(8, 1e-3));
  CHECK(length(extent(house).min - Vec2{-25, 13}) < 1e-6);
  const Feature tree = only(features, FeatureKind::tree);
  CHECK(length(tree.points[0] - Vec2{12, 23}) < 1e-6);
  CHECK(tree.height == near(11, 1e-3));
  CHECK(area_of(only(features, FeatureKind::wood)) == near(400, 1e-6));

  const auto part = must(gdal::read_height_features(file, terrain, {.area = {{-28, 10}, {-10, 28}}}));
  CHECK(part == std::vector{house});
  check_error(gdal::read_height_features(file, terrain, {.area = around({900, 0}, 5)}), ErrorCode::bad_file,
              "no pixel on the terrain");
  check_error(gdal::read_height_features(file, terrain, {.kind = FeatureKind::road}),
              ErrorCode::invalid_argument, "features.kind");
}

TEST_CASE("real maps give their features") {
  const auto folder = outside_file("data/terrain");
  if (!folder) return;
  const auto bayreuth = must(gdal::open_raster_terrain(*folder / "bayreuth", {.origin = Vec2{11.55, 50}}));
  const auto features =
      must(gdal::read_features(*folder / "bayreuth/north-bayreuth.osm.gz", bayreuth.georeference));
  must(features_from(features));
  // The file has 4,267 objects with a building tag, and 2,056 ways with a highway tag.
  CHECK(static_cast<double>(of_kind(features, FeatureKind::building).size()) == within_percent(4267, 1));
  CHECK(static_cast<double>(of_kind(features, FeatureKind::road).size()) == 2056);
  CHECK(of_kind(features, FeatureKind::tree).size() == 20);

  const auto quebec = must(gdal::open_raster_terrain(*folder / "quebec/j5gr_dtm.tif"));
  const gdal::FeatureRule all{{}, {.kind = FeatureKind::road, .form = FeatureForm::line, .width = 6}};
  const auto roads = must(gdal::read_features(*folder / "quebec/road.gpkg", quebec.georeference, {{all}}));
  REQUIRE(!roads.empty());
  CHECK(overlap(extent(roads.front()), quebec.bounds));
}

TEST_CASE("the buildings of a real raster cover the pixels that GDAL reads as raised") {
  const auto folder = outside_file("data/terrain/bilbao");
  if (!folder) return;
  const auto terrain = must(gdal::open_raster_terrain(*folder / "DEM.tif"));
  const auto buildings = must(gdal::read_height_features(
      *folder / "BDSM.tif", terrain, {.kind = FeatureKind::building, .above_ground = true}));
  GDALDatasetH file = GDALOpen((*folder / "BDSM.tif").c_str(), GA_ReadOnly);
  const int columns = GDALGetRasterXSize(file);
  const int rows = GDALGetRasterYSize(file);
  std::vector<float> heights(static_cast<std::size_t>(columns) * rows);
  CHECK(GDALRasterIO(GDALGetRasterBand(file, 1), GF_Read, 0, 0, columns, rows, heights.data(), columns, rows,
                     GDT_Float32, 0, 0) == CE_None);
  std::array<double, 6> lattice{};
  GDALGetGeoTransform(file, lattice.data());
  GDALClose(file);
  const auto raised = static_cast<double>(std::ranges::count_if(heights, [](float z) { return z >= 2; }));
  double covered = 0;
  for (const Feature& building : buildings) covered += area_of(building);
  CHECK(raised < 0.6 * columns * rows);
  CHECK(covered == within_percent(raised * lattice[1] * -lattice[5], 1));
}

}  // namespace dtc::test
