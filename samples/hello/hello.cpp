// A first host: one wheel rolls over a wavy field of sand, and leaves a rut.
#include <cmath>
#include <cstdio>

#include <dtc/dtc.hpp>

int main() {
  const auto failed = [](const auto& result) {
    return !result && std::puts(result.error().message.c_str()) != EOF;
  };
  auto core = dtc::create_core({.strata = {{"dry-sand"}}});
  if (failed(core)) return 1;

  // The host registers commands, and the core calls them.
  const dtc::SupplyHeights terrain =
      dtc::heights_from([](double x, double /*y*/) { return 0.2 * std::sin(x / 5); });
  dtc::Reaction last;
  const dtc::ApplyForces forces([&](std::span<const dtc::Reaction> reactions) { last = reactions[0]; });
  if (failed(core->set_command(terrain)) || failed(core->set_command(forces))) return 1;

  const auto wheel = core->add_modifier(dtc::Wheel{.radius = 0.5, .width = 0.3}, dtc::Coupling::by_load);
  if (failed(wheel)) return 1;
  for (int frame = 0; frame < 300; ++frame) {
    const dtc::Pose pose{.position = {2.0 * frame / 60, 0, 0}, .velocity = {2, 0, 0}, .load = 5000};
    if (failed(core->set_pose(*wheel, pose)) || failed(core->update(1.0 / 60))) return 1;
  }

  const auto rut = core->sample({5, 0});
  if (failed(rut)) return 1;
  std::printf("sinkage %.0f mm, resistance %.0f N, rut %.0f mm\n", last.sinkage * 1e3, last.resistance,
              -rut->change * 1e3);
}
