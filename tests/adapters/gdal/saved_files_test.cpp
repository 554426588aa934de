// Grids and maps as other programs save them, and their limits.

#include <dtc/gdal/features.hpp>
#include <dtc/gdal/soil_map.hpp>

#include "tests/adapters/gdal/rasters.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

const std::string corner = "xllcorner 1000\nyllcorner 2000\ncellsize 10\n";
const std::string header = "ncols 2\nnrows 2\n" + corner;
const std::vector<Soil> soils{{"default"}, {"clay"}};

/// One square of about 100 m, in degrees, around the middle of the tests' usual raster.
std::string square_with(const std::string& properties) {
  return R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{)" + properties +
         R"(},"geometry":{"type":"Polygon","coordinates":[[[15.0007,45.152],[15.002,45.152],[15.002,45.153],
         [15.0007,45.153],[15.0007,45.152]]]}}]})";
}

struct Files {
  Result<gdal::RasterTerrain> grid(const std::string& text) {
    return gdal::open_raster_terrain(folder.write(std::to_string(++count) + ".asc", text));
  }
  Result<std::vector<Feature>> features(const std::string& text, const gdal::FeatureOptions& options = {}) {
    return gdal::read_features(folder.write(std::to_string(++count) + ".geojson", text), terrain, options);
  }

  TemporaryFolder folder;
  gdal::Georeference terrain = terrain_of({}).georeference;
  int count = 0;
};

TEST_CASE_FIXTURE(Files, "a grid's mark is not taken for a decimal one unless some number shows that") {
  check_error(grid(header + "998 999\n1,000 1,001\n"), ErrorCode::bad_file,
              "line 7 has '1,000', which may have decimals or thousands");
  check_error(grid(header + "998,5 999\n1.000 1.001\n"), ErrorCode::bad_file, "line 7 has '1.000'");
  CHECK(probe(must(grid(header + "0,998 0,999\n1,250 1,001\n")), {1005, 2005}) == 1.25);
  CHECK(probe(must(grid(header + "2 2\n1.250 1.001\n")), {1005, 2005}) == 1.25);
}

TEST_CASE_FIXTURE(Files, "a grid's counts are whole, in full, and within the limit") {
  std::string values;
  for (int i = 0; i < 40; ++i) values += "7 ";
  check_error(grid("ncols 2e1\nnrows 2\n" + corner + values), ErrorCode::bad_file, "'2e1' for a count");
  check_error(grid("ncols 2.5\nnrows 16\n" + corner + values), ErrorCode::bad_file, "'2.5' for a count");
  CHECK(probe(must(grid("ncols 20.0\nnrows 2\n" + corner + values)), {1195, 2005}) == 7);
  check_error(grid("ncols\u00A020\nnrows 2\n" + corner + values), ErrorCode::bad_file, "a plain space");
  check_error(grid("ncols 70000\nnrows 70000\n" + corner + values), ErrorCode::limit_exceeded, "GeoTIFF");
}

TEST_CASE_FIXTURE(Files, "a grid or a map in UTF-16 is refused for that") {
  const std::string map = "\xFF\xFE" + as_utf16(square_with(R"("soil":"clay")"));
  for (const Status& status :
       {grid("\xFF\xFE" + as_utf16(header + "1 2\n3 4\n")).status(), features(map).status(),
        gdal::open_soil_map(folder.write("map.geojson", map), terrain, soils).status()})
    check_error(status, ErrorCode::bad_file, "is in UTF-16: save it as UTF-8");
}

TEST_CASE_FIXTURE(Files, "a .prj counts however it was saved, and a damaged one is refused") {
  const path shapes = convert_vectors(folder.write("map.geojson", square_with(R"("building":"yes")")),
                                      folder / "map.shp", "-t_srs EPSG:3857");
  const Vec2 expected = must(gdal::read_features(folder / "map.geojson", terrain)).at(0).points.at(0);
  const std::string prj = read_file(folder / "map.prj") + "\n";
  const path marked = folder.write("GRID.ASC", "\xEF\xBB\xBF" + header + "1 2\n3 4\n");
  for (const std::string& bytes : as_saved(prj)) {
    folder.write("map.prj", bytes);
    const Vec2 read = must(gdal::read_features(shapes, terrain)).at(0).points.at(0);
    CHECK(read.x == near(expected.x, 1e-3));
    CHECK(read.y == near(expected.y, 1e-3));
    folder.write("GRID.PRJ", bytes);
    CHECK(!must(gdal::open_raster_terrain(marked)).georeference.working_wkt().empty());
  }
  folder.write("map.prj", prj.substr(0, 40));
  check_error(gdal::read_features(shapes, terrain), ErrorCode::bad_file, "truncated or damaged");
}

TEST_CASE_FIXTURE(Files, "a class or a tag in Latin-1 is refused where it would match nothing") {
  const std::string latin = square_with("\"soil\":\"L\xF6ss\"");
  const gdal::SoilMapOptions classes{.classes = {{"L\xC3\xB6ss", {1, {{{1}}}}}}, .ignore_unmapped = true};
  check_error(gdal::open_soil_map(folder.write("map.geojson", latin), terrain, soils, classes),
              ErrorCode::bad_file, "'L?ss' is not in UTF-8");
  gdal::FeatureOptions options;
  options.rules.push_back({{{"soil", "L\xC3\xB6ss"}}, options.rules.front().like});
  check_error(features(latin, options), ErrorCode::bad_file, "is not in UTF-8");
  CHECK(must(features(square_with("\"building\":\"yes\",\"name\":\"M\xFChle\""), options)).size() == 1);
}

TEST_CASE_FIXTURE(Files, "a class that differs from its entry by case alone is not ignored") {
  const path map = folder.write("map.geojson", square_with(R"("soil":"sal")"));
  gdal::SoilMapOptions options{.classes = {{"SAL", {1, {{{1}}}}}}, .ignore_unmapped = true};
  check_error(gdal::open_soil_map(map, terrain, soils, options), ErrorCode::bad_file,
              "the class 'sal', where soil_map.classes has 'SAL'");
  options.classes["sal"] = {1, {{{0}}}};
  must(gdal::open_soil_map(map, terrain, soils, options));
}

TEST_CASE_FIXTURE(Files, "nor is one whose accents are encoded otherwise") {
  const gdal::SoilMapOptions options{.classes = {{"L\u00F6ss", {1, {{{1}}}}}}, .ignore_unmapped = true};
  const auto open = [&](const std::string& name) {
    const path map = folder.write("map.geojson", square_with(R"("soil":")" + name + '"'));
    return gdal::open_soil_map(map, terrain, soils, options);
  };
  for (const char* alike : {"Lo\u0308ss", "L\u00D6SS"})
    check_error(open(alike), ErrorCode::bad_file, "An accent may be part of its letter");
  for (const char* other : {"L\u00F6ss", "Loss", "L\u00F6sse"}) must(open(other));
}

TEST_CASE_FIXTURE(Files, "a tag may be true or false, and spell its unit") {
  CHECK(must(features(square_with(R"("building":true,"height":"12,5 Metres")"))).at(0).height == 12.5);
  for (const char* no : {"false", "\"False\""}) {
    const std::string tags = std::string(R"("natural":"wood","building":)") + no;
    CHECK(must(features(square_with(tags))).at(0).kind == FeatureKind::wood);
  }
}

TEST_CASE_FIXTURE(Files, "a map that lists too many objects is refused before they are read") {
  const path map =
      convert_vectors(folder.write("map.geojson", square_with(R"("building":"clay")")), folder / "map.gpkg");
  GDALDatasetH dataset = GDALOpenEx(map.c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE, nullptr, nullptr, nullptr);
  GDALDatasetExecuteSQL(dataset, "UPDATE gpkg_ogr_contents SET feature_count = 16777217", nullptr, nullptr);
  GDALClose(dataset);
  check_error(gdal::open_soil_map(map, terrain, soils), ErrorCode::limit_exceeded, "over 16777216 objects");
  check_error(gdal::read_features(map, terrain), ErrorCode::limit_exceeded, "set features.area");
  CHECK(must(gdal::read_features(map, terrain, {.area = {{-500, -500}, {500, 500}}})).size() == 1);
}

}  // namespace
}  // namespace dtc::test
