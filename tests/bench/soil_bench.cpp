#include <benchmark/benchmark.h>

#include "tests/bench/thread_time.hpp"
#include "tests/support/workloads.hpp"

namespace dtc::test {
namespace {

/// The same number of wheel steps, on fresh ground, shared among few wheels or many.
void wheel(benchmark::State& state) {
  const auto wheels = static_cast<std::size_t>(state.range(0));
  RollingWheels scene(wheels, radians(30));
  for (int i = 0; i < 100; ++i) scene.step();
  while (state.KeepRunningBatch(state.range(0))) scene.step();
  state.counters["force_per_wheel"] = scene.force().z / static_cast<double>(wheels);
}
BENCHMARK(wheel)->Arg(1)->Arg(4)->Arg(4000)->Iterations(800'000);

void wheel_on_two_threads(benchmark::State& state) {
  RollingWheels scene(4000, radians(30));
  sure(scene.core().set_command(two_threads()));
  for (int i = 0; i < 100; ++i) scene.step();
  while (state.KeepRunningBatch(4000)) scene.step();
}
BENCHMARK(wheel_on_two_threads)->Iterations(800'000)->UseRealTime();

/// Four wheels at 500 Hz on fresh ground, while 50 craters of 100 kg land nearby within a second.
void wheels_among_craters(benchmark::State& state) {
  RollingWheels scene(4, 0, {});
  std::vector<double> times;
  times.reserve(state.max_iterations);
  std::size_t last_busy = 0;
  while (state.KeepRunning()) {
    const std::size_t step = times.size();
    const double start = thread_seconds();
    if (step % 10 == 0 && step < 500) {
      const std::size_t shell = step / 10;
      sure(
          scene.core().detonate({{5 + 3.7 * static_cast<double>(shell), shell % 2 == 0 ? -9.0 : 15.0}, 100}));
    }
    scene.step();
    times.push_back(thread_seconds() - start);
    if (scene.core().statistics().pending_work > 0) last_busy = step;
  }
  std::ranges::sort(times);
  state.counters["p99.9_us"] = 1e6 * times[times.size() * 999 / 1000];
  state.counters["worst_us"] = 1e6 * times.back();
  state.counters["steps_until_settled"] = static_cast<double>(last_busy);
}
BENCHMARK(wheels_among_craters)->Iterations(10'000);

}  // namespace
}  // namespace dtc::test
