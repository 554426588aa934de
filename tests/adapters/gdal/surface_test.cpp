#include <map>
#include <set>
#include <thread>

#include "services/base/vector_math.hpp"
#include "tests/adapters/gdal/rasters.hpp"

namespace dtc::test {
namespace {

double rough(int column, int row) {
  return (column * 7 + row * row * 13) % 50;
}

const Raster in_degrees{.transform{10, 0.01, 0, 70, 0, -0.01}, .crs = "EPSG:4326", .value = rough};

double twice_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(plan(b.position - a.position), plan(c.position - a.position));
}

}  // namespace

TEST_CASE("a raster's nodes are its pixel centres, about an origin at its centre") {
  const auto terrain = terrain_of({});
  CHECK(terrain.georeference.origin() == Vec2{500'105, 4'999'895});
  CHECK(terrain.georeference.working_origin() == Vec2{500'105, 4'999'895});
  CHECK(terrain.bounds == Box2{{-100, -100}, {100, 100}});
  CHECK(terrain.step == Vec2{10, 10});
  CHECK(height_at(terrain, {13, -27}) == near(130 + 1.3 + 5.4, 1e-9));
  CHECK(height_at(terrain, {-100, 100}) == 100);
  CHECK(height_at(terrain, {100, -100}) == 160);
  for (const Vec2 outside : {Vec2{100.001, 0}, {0, -103}, {1e300, 0}, {no_height, 0}, {0, infinity}}) {
    CHECK(std::isnan(height_at(terrain, outside)));
  }
  CHECK(height_at(terrain_of({}, {.origin = Vec2{500'005, 4'999'995}}), {10, -10}) == 103);
}

TEST_CASE("heights lie on the triangles, which turn counter-clockwise") {
  for (const Raster& raster : {Raster{.value = rough}, in_degrees,
                               Raster{.transform{500'000, 8, -6, 5'000'000, 6, 8}, .value = rough}}) {
    const auto terrain = terrain_of(raster);
    const std::vector<Triangle> triangles = triangles_in(terrain, everywhere);
    REQUIRE(triangles.size() == 2 * 20 * 20);
    double worst = 0;
    for (const Triangle& triangle : triangles) {
      CHECK(twice_area(triangle) > 0);
      CHECK(overlap(terrain.bounds, around(plan(triangle.vertices[1].position), 0)));
      const auto& [a, b, c] = triangle.vertices;
      for (const auto [u, v] : {Vec2{0.2, 0.3}, {0.5, 0}, {0, 0.5}, {0.5, 0.5}, {0.5, 1e-6}, {0, 0}}) {
        const Vec3 on = a.position * (1 - u - v) + b.position * u + c.position * v;
        const double error = std::abs(height_at(terrain, plan(on)) - on.z);
        if (!std::isnan(worst) && !(error <= worst)) worst = error;
      }
    }
    CHECK(worst < 1e-8);
  }
}

TEST_CASE("any area gives the triangles that touch it, bit for bit as the whole does") {
  const auto terrain = terrain_of(in_degrees);
  std::map<TriangleId, Triangle> whole;
  std::set<std::pair<double, double>> vertices;
  for (const Triangle& triangle : triangles_in(terrain, everywhere)) {
    CHECK(triangle.id < first_made_id);
    whole[triangle.id] = triangle;
    for (const Vertex& vertex : triangle.vertices) vertices.emplace(vertex.position.x, vertex.position.y);
  }
  CHECK(whole.size() == 800);
  CHECK(vertices.size() == 21 * 21);
  for (int i = -10; i <= 10; ++i) {
    const Box2 area = around({i * 370.0, i * -1090.0}, 1);
    const std::vector<Triangle> part = triangles_in(terrain, area);
    CHECK(part.size() >= 2);
    CHECK(part.size() <= 8);
    for (const Triangle& triangle : part) CHECK(triangle == whole[triangle.id]);
    CHECK(std::ranges::count_if(whole, [&](const auto& entry) {
            return overlap(bounds(entry.second), area);
          }) == std::ssize(part));
  }
  CHECK(triangles_in(terrain, around({1e6, 0}, 10)).empty());
  CHECK(triangles_in(terrain, around({no_height, 0}, 10)).empty());
}

TEST_CASE("texture coordinates span the raster") {
  for (const Triangle& triangle : triangles_in(terrain_of({}), around({90, 90}, 20))) {
    for (const auto& [position, uv, normal] : triangle.vertices) {
      CHECK(uv.x == near(0.5 + position.x / 200, 1e-12));
      CHECK(uv.y == near(0.5 + position.y / 200, 1e-12));
    }
  }
}

TEST_CASE("a void takes away its six triangles, and no neighbour's value") {
  const auto terrain = terrain_of({.value = [](int c, int r) { return c == 10 && r == 10 ? no_height : c; }});
  CHECK(triangles_in(terrain, everywhere).size() == 800 - 6);
  CHECK(std::isnan(height_at(terrain, {0, 0})));
  CHECK(std::isnan(height_at(terrain, {9.99, 0})));
  CHECK(height_at(terrain, {10 - 1e-6, 0}) == near(11, 1e-5));
  CHECK(height_at(terrain, {7, 7}) == near(10.7, 1e-9));

  Raster island = in_degrees;
  island.value = [](int column, int row) { return column == 3 && row == 20 ? 42 : no_height; };
  CHECK(probe(terrain_of(island), {10.035, 69.795}) == 42);
}

TEST_CASE("a raster of a million pixels a side opens, and refuses to give all its triangles") {
  const TemporaryFolder folder;
  write_raster(folder / "part.tif");
  const auto terrain = must(gdal::open_raster_terrain(folder.write("huge.vrt", R"(
    <VRTDataset rasterXSize="1000001" rasterYSize="1000001"><GeoTransform>0, 1, 0, 0, 0, -1</GeoTransform>
    <VRTRasterBand dataType="Float32" band="1"><NoDataValue>nan</NoDataValue><SimpleSource>
    <SourceFilename relativeToVRT="1">part.tif</SourceFilename><SrcRect xOff="0" yOff="0" xSize="21" ySize="21"/>
    <DstRect xOff="900000" yOff="900000" xSize="21" ySize="21"/></SimpleSource></VRTRasterBand></VRTDataset>)")));
  CHECK(height_at(terrain, {400'010, -400'010}) == 130);
  CHECK(std::isnan(height_at(terrain, {0, 0})));
  CHECK(triangles_in(terrain, around({400'010, -400'010}, 50)).size() == 800);
  std::vector<Triangle> triangles;
  check_error(terrain.triangles(everywhere, triangles), ErrorCode::limit_exceeded, "2000000");
}

TEST_CASE("threads share a terrain whose cache is far smaller than the raster") {
  const GIntBig before = GDALGetCacheUsed64();
  const auto terrain =
      terrain_of({.columns = 601, .rows = 601, .options = "TILED=YES BLOCKXSIZE=64 BLOCKYSIZE=64"},
                 {.cache_bytes = 200'000});
  std::array<int, 3> wrong{};
  std::vector<std::jthread> threads;
  threads.reserve(wrong.size());
  for (int& count : wrong) {
    threads.emplace_back([&terrain, &count] {
      for (int i = 0; i < 500; ++i) {
        const Vec2 place{i * 997 % 6000 - 3000.0, i * 1453 % 6000 - 3000.0};
        double height = 0;
        const Status status = terrain.heights({&place, 1}, {&height, 1});
        if (!status || height != near(1000 + 0.1 * place.x - 0.2 * place.y, 1e-9)) ++count;
      }
    });
  }
  threads.clear();
  CHECK(wrong == std::array{0, 0, 0});
  CHECK(GDALGetCacheUsed64() - before < 150'000);
}

TEST_CASE("a terrain's name follows its data and origin, and not its file") {
  const std::string name = terrain_of({}).name;
  CHECK(terrain_of({.type = GDT_Int16, .options = "COMPRESS=LZW"}).name == name);
  CHECK(terrain_of({}, {.origin = Vec2{500'105.001, 4'999'895}}).name != name);
  CHECK(terrain_of({}, {.vertical_unit = 0.3048}).name != name);
  CHECK(terrain_of({.value = [](int c, int r) { return c == 7 && r == 3 ? 0 : 100 + c + 2 * r; }}).name !=
        name);
}

}  // namespace dtc::test
