#include <benchmark/benchmark.h>

#include "tests/bench/thread_time.hpp"
#include "tests/services/sea/plain_waves.hpp"

namespace dtc::test {
namespace {

/// 256 by 256 vertices, over the open water of the bay or 1,000 km from it.
std::vector<Vec2> lattice(bool is_in_bay) {
  std::vector<Vec2> places;
  for (int row = 0; row < 256; ++row) {
    for (int column = 0; column < 256; ++column)
      places.push_back(Vec2{is_in_bay ? -200 : 1e6, -450} + Vec2{3.5 * column, 3.5 * row});
  }
  return places;
}

/// All 64 trains at every vertex, and then the plain sum, which leaves out the foam and the roughness.
void waves_displace(benchmark::State& state) {
  const Waves waves = wind_sea({10, 3}, 30);
  const sea::SeaSurface surface({over(waves, bay)}, 86'400);
  const std::vector<Vec2> rests = lattice(state.range(0) != 0);
  const std::vector<float> spacings(rests.size(), 0.01F);
  std::vector<WaterSample> samples(rests.size());
  double ours = 0;
  double plain = 0;
  while (state.KeepRunning()) {
    const double start = thread_seconds();
    surface.displace(rests, spacings, samples);
    const double middle = thread_seconds();
    state.PauseTiming();
    for (std::size_t i = 0; i < rests.size(); ++i) samples[i] = plain_sum(*waves, rests[i], 86'400);
    benchmark::DoNotOptimize(samples.data());
    plain += thread_seconds() - middle;
    ours += middle - start;
    state.ResumeTiming();
  }
  state.counters["trains"] = static_cast<double>(waves->trains.size());
  state.counters["plain_ms"] = 1e3 * plain / static_cast<double>(state.iterations());
  state.counters["times_faster"] = plain / ours;
}

void waves_find(benchmark::State& state) {
  const sea::SeaSurface surface({over(wind_sea({10, 3}, 30), bay)}, 86'400);
  const std::vector<Vec2> places = lattice(state.range(0) != 0);
  std::vector<WaterSample> samples(places.size());
  while (state.KeepRunning()) surface.find(places, samples);
}

void waves_shoal(benchmark::State& state) {
  const Waves waves = wind_sea({10, 3}, 30);
  while (state.KeepRunning()) benchmark::DoNotOptimize(over(waves, bay));
}

BENCHMARK(waves_displace)->ArgName("coast")->Arg(0)->Arg(1)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(waves_find)->ArgName("coast")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK(waves_shoal)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dtc::test
