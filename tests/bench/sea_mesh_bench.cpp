#include <benchmark/benchmark.h>

#include <dtc/sea.hpp>

#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

/// 256 by 256 vertices of 64 trains in the open sea, with their luminance, from an eye so many m up and out.
void sea_mesh(benchmark::State& state) {
  const Core core = core_on("dry-sand");
  Sea sea = sure(connect_sea(core));
  sure(sea.set_state({.wind = Vec2{10, 0}, .coast = {.spacing = 0}}));
  const SeaView view{.eye = {static_cast<double>(state.range(1)), 0, static_cast<double>(state.range(0))}};
  SeaMesh mesh;
  while (state.KeepRunning()) sure(sea.mesh(view, mesh));
}

void sea_update(benchmark::State& state) {
  const Core core = core_on("dry-sand");
  Sea sea = sure(connect_sea(core));
  sure(sea.set_state({.level = 500, .wind = Vec2{10, 0}}));
  while (state.KeepRunning()) sure(sea.update());
}

BENCHMARK(sea_mesh)->Args({3, 0})->Args({3, 1'000'000})->Args({300, 0})->Unit(benchmark::kMillisecond);
BENCHMARK(sea_update)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace dtc::test
