#include <benchmark/benchmark.h>

#include <deque>

#include "tests/bench/thread_time.hpp"
#include "tests/support/mesh_workloads.hpp"

namespace dtc::test {
namespace {

void report_error(benchmark::State& state, double error) {
  state.counters["error_mm"] = 1000 * error;
  if (error > Budgets{}.max_error + error_slack) state.SkipWithError("the mesh is not within its error");
}

/// A new view's first notice and pick-up.
void from_scratch(benchmark::State& state, const HeightFunction& change) {
  while (state.KeepRunning()) {
    Plot plot(Plot::Ig::ignores);
    plot.lay(change);
    const double start = thread_seconds();
    plot.mesh();
    state.SetIterationTime(thread_seconds() - start);
  }
  Plot plot(Plot::Ig::draws);
  plot.lay(change);
  plot.mesh();
  state.counters["triangles"] = static_cast<double>(plot.triangles());
  report_error(state, plot.error());
}
BENCHMARK_CAPTURE(from_scratch, crater, crater)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(from_scratch, ruts, ruts)->UseManualTime()->Unit(benchmark::kMillisecond);

/// The time is that of the median update.
void growing_ruts(benchmark::State& state) {
  while (state.KeepRunning()) {
    Plot plot(Plot::Ig::ignores);
    std::vector<double> times;
    for (int step = 1; step <= rut_steps; ++step) {
      plot.lay(ruts_until(step));
      const double start = thread_seconds();
      plot.mesh();
      times.push_back(thread_seconds() - start);
    }
    std::ranges::sort(times);
    state.SetIterationTime(times[times.size() / 2]);
  }
  const RutGrowth growth = grow_ruts();
  state.counters["live_triangles"] = static_cast<double>(growth.live);
  state.counters["idle_triangles"] = static_cast<double>(growth.idle);
  report_error(state, growth.error);
}
BENCHMARK(growing_ruts)->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);

/// An IG's queue for its drawing thread: taking a delta costs one copy.
class DeltaQueue {
 public:
  void push(const Delta& delta) {
    copies_.push_back({{delta.deleted.begin(), delta.deleted.end()},
                       {delta.added.begin(), delta.added.end()},
                       {delta.modified.begin(), delta.modified.end()},
                       delta.bounds});
  }
  void drain(const ApplyDelta& apply) {
    for (const Copy& copy : copies_) sure(apply({copy.deleted, copy.added, copy.modified, copy.bounds}));
    copies_.clear();
  }

 private:
  struct Copy {
    std::vector<TriangleId> deleted;
    std::vector<MeshTriangle> added;
    std::vector<MeshTriangle> modified;
    Box3 bounds;
  };
  std::deque<Copy> copies_;
};

/// 50 settled craters of 100 kg reach a view at once, which has 2 ms for each pick-up. The argument is the
/// side of the IG's squares, in m.
void fifty_craters(benchmark::State& state) {
  constexpr std::size_t most_pick_ups = 100'000;
  const auto squares = static_cast<int>(180 / state.range(0));
  const std::vector<Triangle> terrain = lattice({-15, -15}, static_cast<double>(state.range(0)), squares,
                                                squares / 2, [](double, double) { return 0; });
  const SupplyTriangles supply = sure(triangles_from(terrain));
  Core core = core_on("dry-sand");
  for_each_post({{0, 0}, {9, 4}}, [&](PostIndex shell) {
    sure(core.detonate({{16.3 * shell.x + 0.7 * shell.y, 14.1 * shell.y + 0.3 * shell.x}, 100}));
  });
  settle(core);

  std::vector<double> times;
  double error = 0;
  while (state.KeepRunning()) {
    FakeIg ig(terrain);
    DeltaQueue queue;
    const ViewId view = sure(core.add_view({.budgets = {.max_time = 0.002}}));
    sure(core.set_command(view, supply));
    sure(core.set_command(view, ApplyDelta(&DeltaQueue::push, &queue)));
    sure(core.update(0));
    double total = 0;
    for (bool unfinished = true; unfinished && times.size() < most_pick_ups;) {
      const double start = thread_seconds();
      unfinished = sure(core.pick_up(view)).unfinished;
      total += times.emplace_back(thread_seconds() - start);
      queue.drain(ig.apply());
    }
    state.SetIterationTime(total);
    sure(core.remove_view(view));
    if (const std::string faults = ig.faults(); !faults.empty()) throw std::logic_error(faults);
    error = std::max(
        error, ig.error({}, {{-150, -150}, {1650, 750}}, [&](Vec2 at) { return sure(core.height(at)); }));
    state.counters["triangles"] = static_cast<double>(ig.drawn().size() - terrain.size());
  }
  std::ranges::sort(times);
  state.counters["pick_ups"] = {static_cast<double>(times.size()), benchmark::Counter::kAvgIterations};
  state.counters["p99_ms"] = 1000 * times[times.size() * 99 / 100];
  state.counters["worst_ms"] = 1000 * times.back();
  report_error(state, error);
}
BENCHMARK(fifty_craters)->Arg(1)->Arg(30)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dtc::test
