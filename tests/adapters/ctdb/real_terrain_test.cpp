#include <dtc/assimp/mesh_terrain.hpp>
#include <dtc/gdal/raster_terrain.hpp>
#include <dtc/gdal/soil_map.hpp>

#include "tests/adapters/ctdb/stores.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

Result<Handle> store_on_raster(const std::filesystem::path& file) {
  const Result<gdal::RasterTerrain> raster = gdal::open_raster_terrain(file);
  if (!raster) return raster.error();
  return ctdb::build({.bounds = raster->bounds, .spacing = raster->step, .heights = raster->heights});
}

double worst_at_random(const Handle& store, const SupplyHeights& supply, const Box2& area) {
  Dice dice(1);
  std::vector<Vec2> places(3000);
  for (Vec2& place : places) place = {dice(area.min.x, area.max.x), dice(area.min.y, area.max.y)};
  std::vector<double> heights(places.size(), no_height);
  must(supply(places, heights));
  CHECK(std::ranges::count_if(heights, [](double height) { return !std::isnan(height); }) > 500);
  return worst_difference(store, places, heights);
}

/// The core keeps the file's own surface, so nothing of the store's is in what is expected.
void check_edits(const Handle& store, const CoreCommand& ground_of_file) {
  Core core = must(create_core());
  must(core.set_command(ground_of_file));
  const ViewId view = must(ctdb::attach(store, core));
  Dice dice(11);
  for (int edit = 0; edit < 4; ++edit) {
    edit_at_random(core, dice);
    must(core.pick_up(view));
  }
  CHECK(worst_difference(store, core) <= threshold + 3 * rounding);
}

}  // namespace

TEST_CASE("posts on a raster's pixels give its surface, before and after digging") {
  for (const std::string name :
       {"minnesota_1m_utm.tif", "bilbao/DEM.tif", "nucice/dem.tif", "mtsthelens_before.zip"}) {
    CAPTURE(name);
    const auto file = outside_file("data/terrain/" + name);
    if (!file) return;
    const gdal::RasterTerrain raster = must(gdal::open_raster_terrain(*file));
    const Handle store = must(store_on_raster(*file));
    CHECK(worst_at_random(store, raster.heights, raster.bounds) <= 3 * rounding);
    check_edits(store, raster.heights);
  }
}

TEST_CASE("a raster in degrees is kept exactly as triangles") {
  const auto folder = outside_file("data/terrain/bayreuth");
  if (!folder) return;
  const gdal::RasterTerrain raster = must(gdal::open_raster_terrain(*folder));
  const Handle store = must(ctdb::build({.bounds = around({}, 3000), .triangles = raster.triangles}));
  CHECK(worst_at_random(store, raster.heights, around({}, 3000)) <= rounding);
  check_edits(store, raster.heights);
}

TEST_CASE("a real mesh is kept exactly") {
  const auto file = outside_file("data/terrain/meshes/bump_YUP.obj");
  if (!file) return;
  const assimp::MeshTerrain mesh = must(assimp::open_mesh_terrain(*file));
  const SupplyTriangles triangles = must(triangles_from(mesh.triangles));
  const Handle store = must(ctdb::build({.bounds = mesh.bounds, .triangles = triangles}));
  CHECK(statistics(store).triangles == mesh.triangles.size());
  Core core = must(create_core());
  must(core.set_command(triangles));
  CHECK(worst_at_random(store, SupplyHeights(&Core::heights, &core), mesh.bounds) <= rounding);
  check_edits(store, triangles);
}

TEST_CASE("a real soil map gives the posts their soils") {
  const auto folder = outside_file("data/terrain/nucice");
  if (!folder) return;
  const gdal::RasterTerrain raster = must(gdal::open_raster_terrain(*folder / "dem.tif"));
  const std::vector<Soil> soils{{"default"}, {"sandy-loam"}, {"loam"}};
  const SupplyProfiles map =
      must(gdal::open_soil_map(*folder / "soils.shp", raster.georeference, soils, {.field = "note"}));
  const Handle store =
      must(ctdb::build({raster.bounds, raster.step, heights_from(level_ground), {}, map, 0}));
  std::array<double, 3> pixels{};
  for (int y = -825; y <= 825; y += 10) {
    for (int x = -945; x <= 945; x += 10) ++pixels.at(ground(store, {1.0 * x, 1.0 * y}).soil);
  }
  // The counts are gdal_rasterize's.
  CHECK(pixels[1] == near(7855, 3));
  CHECK(pixels[2] == near(746, 3));
}

}  // namespace dtc::test
