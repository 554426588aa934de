#include <benchmark/benchmark.h>
#include <unistd.h>

#include <dtc/gdal/raster_terrain.hpp>
#include <dtc/gdal/soil_map.hpp>
#include <dtc/sqlite/bake.hpp>

#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

namespace fs = std::filesystem;

const fs::path terrains = fs::path(DTC_TEST_DATA) / "data/terrain";
constexpr int tiles_across = 64;

sqlite::Supply real_supply(const char* raster, const char* soils) {
  const gdal::RasterTerrain terrain = sure(gdal::open_raster_terrain(terrains / raster));
  sqlite::Supply supply{.name = terrain.name, .heights = terrain.heights};
  if (soils) {
    const gdal::SoilMapOptions options{.field = "Soil",
                                       .classes = {{"L", {1, {{{1}}}}}, {"SAL", {1, {{{2}}}}}}};
    supply.profiles =
        sure(gdal::open_soil_map(terrains / soils, terrain.georeference, standard_soils(), options));
  }
  return supply;
}

/// What a core's first touch of a tile costs in the supply commands: from the terrain, or baked.
void supply_a_tile(benchmark::State& state, const char* raster, const char* soils) {
  if (!fs::exists(terrains / raster)) {
    state.SkipWithError("needs real terrain, in DTC_TEST_DATA");
    return;
  }
  const fs::path path = fs::temp_directory_path() / ("dtc-bench-" + std::to_string(getpid()));
  sqlite::Supply supply = real_supply(raster, soils);
  if (state.range(0) != 0) {
    const Box2 area{{0, 0}, {1.6 * tiles_across - 0.1, 1.6 * tiles_across - 0.1}};
    sqlite::Store store = sure(sqlite::Store::open(path));
    const sqlite::Baked baked = sure(bake(store, supply, {&area, 1}));
    state.counters["bytes"] = static_cast<double>(baked.bytes) / static_cast<double>(baked.tiles);
    supply = sure(with_baked(store, supply));
  }
  std::array<Vec2, tile_posts> places;
  std::array<double, tile_posts> heights{};
  std::vector<SoilProfile> profiles(tile_posts);
  for (int count = 0; state.KeepRunning(); ++count) {
    const TileIndex tile{count % tiles_across, count / tiles_across % tiles_across};
    for (int slot = 0; slot < tile_posts; ++slot) places[slot] = place_of(Grid{}, post_of(tile, slot));
    sure(supply.heights(places, heights));
    sure(supply.profiles(places, profiles));
  }
  supply = {};
  fs::remove(path);
}

void plain_and_baked(benchmark::internal::Benchmark* each) {
  each->ArgName("baked")->DenseRange(0, 1)->Iterations(20'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(supply_a_tile, lidar, "minnesota_1m_utm.tif", nullptr)->Apply(plain_and_baked);
BENCHMARK_CAPTURE(supply_a_tile, srtm, "bayreuth/N49E011.hgt.zip", nullptr)->Apply(plain_and_baked);
BENCHMARK_CAPTURE(supply_a_tile, soil_map, "nucice/dem.tif", "nucice/soils.shp")->Apply(plain_and_baked);

}  // namespace
}  // namespace dtc::test
