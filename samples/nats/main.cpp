// Joins an exercise over NATS, looks at its rut, and drives it deeper. Each run finds what the last one left.
#include <cmath>
#include <cstdio>

#include <dtc/dtc.hpp>
#include <dtc/nats/link.hpp>

int main(int count, char** words) {
  const auto failed = [](const auto& result) {
    return !result && std::puts(result.error().message.c_str()) != EOF;
  };
  if (count != 2) {
    std::puts("usage: nats_sample nats://HOST:PORT");
    return 2;
  }
  const dtc::Settings settings{.strata = {{"dry-sand"}}, .network = {.zone_cells = 16}};
  auto core = dtc::create_core(settings);
  if (failed(core)) return 1;

  const dtc::Box2 region{{-300, -300}, {300, 300}};
  auto link = dtc::nats::Link::open(*core, settings, {.servers = {words[1]}, .interest = {region}});
  if (failed(link) || failed(link->sync(30)) || failed(core->update(0))) return 1;

  const auto rut = core->sample({5, 0});
  const auto wheel = core->add_modifier(dtc::Wheel{.radius = 0.5, .width = 0.3}, dtc::Coupling::by_load);
  if (failed(rut) || failed(wheel)) return 1;
  std::printf("found a rut of %.0f mm\n", std::abs(rut->change) * 1e3);

  for (int frame = 0; frame < 300; ++frame) {
    const dtc::Pose pose{.position = {2.0 * frame / 60, 0, 0}, .velocity = {2, 0, 0}, .load = 5000};
    if (failed(core->set_pose(*wheel, pose))) return 1;
    if (failed(link->poll()) || failed(core->update(1.0 / 60))) return 1;
  }
  return failed(link->sync(30)) ? 1 : 0;
}
