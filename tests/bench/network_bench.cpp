#include <benchmark/benchmark.h>
#include <malloc.h>

#include "tests/support/rut_costs.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// With the allocator's own overhead.
double heap_in_use() {
  const auto info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}

/// Takes the heading in degrees.
void a_km_of_rut(benchmark::State& state) {
  while (state.KeepRunning()) {
    const RutCosts costs = measure_rut(1000, static_cast<double>(state.range(0)), heap_in_use);
    state.counters["live_bytes_per_post"] = costs.live_bytes_per_post;
    state.counters["bulk_bytes_per_post"] = costs.bulk_bytes_per_post;
    state.counters["quiet_bytes_per_s"] = costs.quiet_bytes_per_second;
    state.counters["idle_MB"] = costs.memory / 1e6;
  }
}
BENCHMARK(a_km_of_rut)->Arg(0)->Arg(30)->Arg(45)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Per height, on packed ruts. Takes the number of tiles that the places go round, one to a tile.
void packed_height_query(benchmark::State& state) {
  Core core = core_on("dry-sand");
  drive(core, Wheel{}, 5000, {0, 0.8}, {1600, 0.8}, 10);
  sure(core.update(10));
  std::vector<Vec2> places;
  places.reserve(1000);
  for (int i = 0; i < 1000; ++i) places.push_back({0.8 + 1.6 * static_cast<double>(i % state.range(0)), 0.8});
  std::vector<double> heights(places.size());
  while (state.KeepRunningBatch(1000)) sure(core.heights(places, heights));
}
BENCHMARK(packed_height_query)->Arg(8)->Arg(1000);

}  // namespace
}  // namespace dtc::test
