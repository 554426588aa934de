#include <benchmark/benchmark.h>

#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// A world of 1,000 km square, from nothing to its first crater in an IG.
void start_a_large_world(benchmark::State& state) {
  while (state.KeepRunning()) {
    Core core = core_on("dry-sand");
    sure(core.set_command(
        sure(triangles_from(lattice({-5e5, -5e5}, 1e6, 1, 1, [](double, double) { return 0; })))));
    const ViewId view = sure(core.add_view());
    sure(core.detonate({{4e5, -3e5}, 100}));
    settle(core);
    sure(core.pick_up(view));
    state.counters["tiles"] = static_cast<double>(core.statistics().tiles);
  }
}
BENCHMARK(start_a_large_world)->Unit(benchmark::kMillisecond);

/// Per height, in batches of 1,000, on and around a crater.
void height_query(benchmark::State& state) {
  Core core = core_on("dry-sand");
  sure(core.detonate({{0, 0}, 1000}));
  settle(core);
  std::vector<Vec2> places;
  places.reserve(1000);
  for (int i = 0; i < 1000; ++i) places.push_back(Vec2{std::cos(i), std::sin(i)} * (0.02 * i));
  std::vector<double> heights(places.size());
  while (state.KeepRunningBatch(1000)) sure(core.heights(places, heights));
}
BENCHMARK(height_query);

}  // namespace
}  // namespace dtc::test
