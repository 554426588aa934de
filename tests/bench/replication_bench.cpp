#include <benchmark/benchmark.h>

#include "tests/support/federation.hpp"

namespace dtc::test {
namespace {

/// Traffic and simulated time, which do not depend on the machine. Each iteration is another seed.
void bad_link(benchmark::State& state) {
  const auto peers = static_cast<std::size_t>(state.range(0));
  Ordeal sum;
  double slowest = 0;
  for (unsigned seed = 0; state.KeepRunning(); ++seed) {
    const Ordeal one = ordeal(seed, peers, peers > 5);
    sum = {sum.catch_up_time + one.catch_up_time, sum.bytes_per_second + one.bytes_per_second,
           sum.quiet_sent + one.quiet_sent, sum.quiet_received + one.quiet_received};
    slowest = std::max(slowest, one.catch_up_time);
  }
  const auto mean = [](double total) {
    return benchmark::Counter(total, benchmark::Counter::kAvgIterations);
  };
  state.counters = {{"catch_up_s", mean(sum.catch_up_time)},
                    {"slowest_s", slowest},
                    {"sent_per_s", mean(sum.bytes_per_second)},
                    {"quiet_sent_per_s", mean(sum.quiet_sent)},
                    {"quiet_received_per_s", mean(sum.quiet_received)}};
}
BENCHMARK(bad_link)->Arg(5)->Iterations(200)->Unit(benchmark::kMillisecond);
BENCHMARK(bad_link)->Arg(30)->Iterations(10)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dtc::test
