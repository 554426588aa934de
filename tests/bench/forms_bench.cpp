#include <benchmark/benchmark.h>

#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// The pick-up of a new 100 kg crater, as a height map with a node on every post, or as meshes of cells.
void pick_up_crater(benchmark::State& state, ViewForm form) {
  Core core = core_on("dry-sand");
  sure(core.detonate({{6.4, 6.4}, 100}));
  settle(core);
  double pieces = 0;
  const ApplyHeights count_nodes([&](std::span<const HeightRectangle> rectangles) {
    for (const HeightRectangle& each : rectangles) pieces += static_cast<double>(each.nodes.size());
  });
  const ApplyMeshes count_triangles([&](std::span<const CellMesh> meshes) {
    for (const CellMesh& each : meshes) pieces += static_cast<double>(each.triangles.size());
  });
  while (state.KeepRunning()) {
    const ViewId view = sure(core.add_view({.form = form, .lattice = {.step = {0.1, 0.1}}}));
    sure(core.set_command(view, count_nodes));
    sure(core.set_command(view, count_triangles));
    sure(core.update(0));
    sure(core.pick_up(view));
    sure(core.remove_view(view));
  }
  state.counters["pieces"] = {pieces, benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(pick_up_crater, deltas, ViewForm::deltas)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pick_up_crater, heights, ViewForm::heights)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pick_up_crater, meshes, ViewForm::meshes)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dtc::test
