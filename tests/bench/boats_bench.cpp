#include <benchmark/benchmark.h>

#include "tests/services/sea/boatyard.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

/// An update with so many boats of 260 triangles, in a wind of 8 m/s.
void sea_hulls(benchmark::State& state) {
  Boatyard yard({.wind = Vec2{8, 0}, .coast = {.spacing = 0}});
  const HullShape shape = sure(boat_hull(8, 2.6, 1.2));
  for (std::int64_t i = 0; i < state.range(0); ++i)
    sure(yard.sea.set_pose(sure(yard.sea.add_hull(shape)),
                           {{20 * static_cast<double>(i), 0, 0}, {}, {5, 0, 0}}));
  for ([[maybe_unused]] auto each : state) yard.pass(1.0 / 60);
}
BENCHMARK(sea_hulls)->Arg(0)->Arg(1)->Arg(100)->Unit(benchmark::kMicrosecond);

/// 65,536 heights on 1 by 1 km of calm water, on which so many boats have been turning for 100 s.
void sea_wakes(benchmark::State& state) {
  Boatyard yard;
  Dice dice(1);
  std::vector<VesselReport> fleet;
  for (std::int64_t i = 0; i < state.range(0); ++i)
    fleet.push_back({fleet.size(), {dice(0, 1000), dice(0, 1000)}, {dice(-8, 8), dice(-8, 8)}});
  for (int second = 0; second < 100; ++second) {
    sure(yard.sea.report(fleet));
    for (VesselReport& vessel : fleet) {
      vessel.at = vessel.at + vessel.velocity;
      vessel.velocity = vessel.velocity * std::cos(0.05) + left_of(vessel.velocity) * std::sin(0.05);
    }
    yard.pass(1);
  }
  std::vector<Vec2> places;
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) places.push_back(Vec2{x / 256.0, y / 256.0} * 1000);
  }
  for ([[maybe_unused]] auto each : state) benchmark::DoNotOptimize(heights_of(yard.sea, places));
}
BENCHMARK(sea_wakes)->Arg(0)->Arg(1)->Arg(10)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);

/// An update at 60 Hz, with a splash of 1 m in one of so many.
void sea_ripples(benchmark::State& state) {
  Boatyard yard;
  std::int64_t frame = 0;
  for ([[maybe_unused]] auto each : state) {
    if (frame++ % state.range(0) == 0) sure(yard.sea.splash({}));
    yard.pass(1.0 / 60);
  }
}
BENCHMARK(sea_ripples)->Arg(1)->Arg(30)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace dtc::test
