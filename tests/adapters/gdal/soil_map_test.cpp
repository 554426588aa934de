#include <dtc/gdal/soil_map.hpp>

#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

const std::vector<Soil> soils{{"default"}, {"dry-sand"}, {"clay"}, {"rock"}};

SoilProfile only(SoilId soil) {
  return {1, {{{soil}}}};
}

std::string rectangle(double west, double south, double east, double north) {
  const auto corner = [](double x, double y) {
    return "[" + std::to_string(x) + "," + std::to_string(y) + "]";
  };
  return "[" + corner(west, south) + "," + corner(east, south) + "," + corner(east, north) + "," +
         corner(west, north) + "," + corner(west, south) + "]";
}

/// Each feature is its properties and its rings.
std::string geojson(const std::vector<std::pair<std::string, std::string>>& features) {
  std::string text;
  for (const auto& [properties, rings] : features) {
    text.append(text.empty() ? "" : ",").append(R"({"type":"Feature","properties":{)").append(properties);
    text.append(R"(},"geometry":{"type":"Polygon","coordinates":[)").append(rings).append("]}}");
  }
  return R"({"type":"FeatureCollection","features":[)" + text + "]}";
}

std::vector<int> top_soils(const SupplyProfiles& supply, const std::vector<Vec2>& places) {
  std::vector<SoilProfile> profiles(places.size());
  must(supply(places, profiles));
  std::vector<int> tops;
  tops.reserve(profiles.size());
  for (const SoilProfile& profile : profiles) tops.push_back(profile.strata[0].soil);
  return tops;
}

/// Where UTM zone 33's central meridian, 15 degrees east, meets the equator.
gdal::Georeference on_equator() {
  return terrain_of({.transform{499'895, 10, 0, 105, 0, -10}}).georeference;
}

}  // namespace

TEST_CASE("polygons in degrees fall on a terrain in UTM, in every format") {
  const TemporaryFolder folder;
  // A thousandth of a degree is 111.27 m of easting there, and 110.53 m of northing.
  const path json =
      folder.write("map.geojson", geojson({{R"("soil":"Dry Sand")", rectangle(15, 0, 15.001, 0.001)},
                                           {R"("soil":"clay")", rectangle(14.999, 0, 15, 0.001)}}));
  const path shapes = convert_vectors(json, folder / "map.shp", "-t_srs EPSG:3857");
  for (const char* part : {"map.shp", "map.shx", "map.dbf", "map.prj"}) {
    pack(folder / part, "/vsizip/" + (folder / "map.zip").string() + "/" + part);
  }
  for (const path& file :
       {json, shapes, convert_vectors(json, folder / "map.gpkg", "-nlt MULTIPOLYGON"), folder / "map.zip"}) {
    CAPTURE(file);
    CHECK(top_soils(must(gdal::open_soil_map(file, on_equator(), soils)),
                    {{111.2, 110.5}, {111.3, 50}, {50, 110.6}, {-0.01, 50}, {50, -0.01}, {no_height, 0}}) ==
          std::vector{1, 0, 0, 2, 0, 0});
  }
}

TEST_CASE("over a terrain with no coordinate system, a map is in the terrain's coordinates") {
  const TemporaryFolder folder;
  const path file = folder.write(
      "map.geojson",
      geojson({{R"("class":1)", rectangle(1000, 0, 1100, 100) + "," + rectangle(1040, 40, 1060, 60)},
               {R"("class":2.5)", rectangle(1080, 0, 1200, 100)},
               {R"("class":null)", rectangle(0, 0, 2000, 100)}}));
  const SoilProfile layered{2, {{{1, 0.5}, {3}}}};
  const auto supply = must(gdal::open_soil_map(file, gdal::Georeference({1000, 0}, 0.5), soils,
                                               {.classes{{"1", layered}, {"2.5", only(2)}}}));
  const std::vector<Vec2> places{{5, 5}, {25, 25}, {45, 5}, {-5, 5}};
  std::vector<SoilProfile> profiles(4, only(3));
  must(supply(places, profiles));
  CHECK(profiles == std::vector{layered, only(3), only(2), only(3)});
  check_error(gdal::open_soil_map(file, on_equator(), soils, {.ignore_unmapped = true}), ErrorCode::bad_file,
              "soil_map.crs");
}

TEST_CASE("a chequerboard has no gap on its borders, for places together or scattered") {
  std::vector<std::pair<std::string, std::string>> squares;
  std::vector<Vec2> places;
  std::vector<int> expected;
  for (int y = 0; y < 10; ++y) {
    for (int x = 0; x < 10; ++x) {
      squares.emplace_back((x + y) % 2 == 0 ? R"("s":"dry-sand")" : R"("s":"clay")",
                           rectangle(x, y, x + 1, y + 1));
      places.push_back({1.0 * x, 1.0 * y});
      expected.push_back(1 + (x + y) % 2);
    }
  }
  const TemporaryFolder folder;
  const auto supply =
      must(gdal::open_soil_map(folder.write("a.geojson", geojson(squares)), gdal::Georeference(), soils));
  CHECK(top_soils(supply, places) == expected);
  CHECK(top_soils(supply, {{3, 3}, {3.5, 4}}) == std::vector{1, 2});
}

TEST_CASE("a raster of classes gives each pixel's soil up to its edge") {
  const TemporaryFolder folder;
  const path file = write_raster(
      folder / "classes.tif",
      {.columns = 4,
       .rows = 1,
       .transform{15, 0.001, 0, 0.001, 0, -0.001},
       .crs = "EPSG:4326",
       .value = [](int column, int /*row*/) { return std::array{100'000, 1, 7, 9}[column]; },
       .type = GDT_Int32,
       .adjust =
           [](GDALDatasetH, GDALRasterBandH band) {
             GDALSetRasterNoDataValue(band, 7);
             GDALSetRasterCategoryNames(band, std::array<const char*, 3>{"", "rock", nullptr}.data());
           }});
  gdal::SoilMapOptions options{.classes{{"100000", only(1)}}};
  check_error(gdal::open_soil_map(file, on_equator(), soils, options), ErrorCode::bad_file, "the class '9'");
  options.ignore_unmapped = true;
  CHECK(top_soils(must(gdal::open_soil_map(file, on_equator(), soils, options)),
                  {{-0.1, 1}, {0.1, 1}, {111.2, 110}, {111.3, 1}, {250, 1}, {400, 1}, {1, 111}}) ==
        std::vector{0, 1, 1, 3, 0, 0, 0});
}

TEST_CASE("a soil map in doubt, or damaged, says what is wrong") {
  const TemporaryFolder folder;
  const std::string text = geojson({{R"("id":1,"soil":"peat")", rectangle(0, 0, 1, 1)},
                                    {R"("id":2,"soil":"till")", rectangle(1, 0, 2, 1)}});
  const path file = folder.write("map.geojson", text);
  const auto open = [](const path& map, const gdal::SoilMapOptions& options) {
    return gdal::open_soil_map(map, gdal::Georeference(), soils, options);
  };
  check_error(open(file, {}), ErrorCode::bad_file, "set soil_map.field to one of 'id', 'soil'");
  check_error(open(file, {.field = "soil"}), ErrorCode::bad_file, "'peat', 'till'");
  check_error(open(file, {.classes{{"peat", only(9)}}}), ErrorCode::invalid_argument, "'peat'");
  check_error(open(folder / "absent.shp", {}), ErrorCode::bad_file, "no such file");

  gdal::SoilMapOptions options{.field = "soil", .classes{{"till", only(3)}}, .ignore_unmapped = true};
  check_error(open(folder.write("cut.geojson", text.substr(0, text.size() - 60)), options),
              ErrorCode::bad_file, "truncated");
  check_error(open(folder.write("page.geojson", "<html>"), options), ErrorCode::bad_file,
              "no shapefile or GeoJSON");
  const std::string holed =
      geojson({{R"("soil":"till")", rectangle(0, 0, 9, 9) + ",[[1,1],[2,null],[2,2],[1,1]]"}});
  check_error(open(folder.write("null.geojson", holed), options), ErrorCode::bad_file, "null coordinate");
  for (const char* part : {".shp", ".dbf", ".shx", ".prj"}) {
    CAPTURE(part);
    const TemporaryFolder other;
    path cut = convert_vectors(file, other / "cut.shp");
    cut.replace_extension(part);
    std::filesystem::resize_file(cut, std::filesystem::file_size(cut) - 10);
    check_error(open(other / "cut.shp", options), ErrorCode::bad_file, "truncated");
  }
  const path layers = convert_vectors(file, folder / "two.gpkg", "-nln old");
  convert_vectors(file, layers, "-update -nln new");
  check_error(open(layers, options), ErrorCode::bad_file, "soil_map.layer");
  options.layer = "new";
  CHECK(top_soils(must(open(layers, options)), {{0.5, 0.5}, {1.5, 0.5}}) == std::vector{0, 3});
}

}  // namespace dtc::test
