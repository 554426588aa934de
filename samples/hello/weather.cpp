// A model of the host's own keeps a cloud of steam downwind of a stack, and an IG's agent draws it.
#include <cstdio>
#include <cstdlib>

#include <dtc/core_environment.hpp>
#include <dtc/dtc.hpp>

namespace {

void check(const dtc::Status& status) {
  if (status) return;
  std::fprintf(stderr, "%s\n", status.error().message.c_str());
  std::exit(EXIT_FAILURE);
}

template <class T>
T check(dtc::Result<T> result) {
  check(result.status());
  return *std::move(result);
}

}  // namespace

int main() {
  dtc::Core core = check(dtc::create_core({}));
  dtc::Environment environment = check(dtc::connect_environment(core, {.geo_origin = {47.61, -122.2}}));
  check(environment.set_time(check(dtc::read_utc("2005-08-29 13:24-07:00"))));

  // It runs only when the wind has changed.
  const dtc::HandleEvent place_steam([&](const dtc::ModelEvent& /*event*/) {
    const dtc::Vec3 stack{0, 200, 60};
    const dtc::Result<dtc::Weather> air = environment.weather(stack);
    if (!air) return air.status();
    const dtc::Vec3 centre{stack.x + 10 * air->wind_east, stack.y + 10 * air->wind_north, stack.z};
    return environment.set_phenomenon(
        {.id = 1, .puffs = {{.centre = centre, .sigma = {10, 10, 10}, .mass = 1}}});
  });
  check(environment.add_model({"steam", {{dtc::ModelEventKind::rerun, place_steam}}, dtc::wind_data}));

  const dtc::ReadCamera read_camera([](dtc::CameraView& camera) {
    camera = {.eye = {0, 0, 2}, .horizontal_field = 60, .vertical_field = 60};
  });
  const dtc::DrawEnvironment draw([](const dtc::EnvironmentFrame& frame) {
    for (const dtc::Visual& visual : frame.visuals) {
      if (visual.changed) std::printf("steam at %.0f m east\n", visual.sprites[0].centre.x);
    }
  });
  const dtc::AgentId agent = check(environment.add_agent());
  check(environment.set_command(agent, read_camera));
  check(environment.set_command(agent, draw));

  for (int frame = 0; frame < 60; ++frame) {
    if (frame == 30) check(environment.send(dtc::UniformWeather{{.wind_east = 5}, dtc::wind_data}));
    check(core.update(1.0 / 60));
    check(environment.update());
    check(environment.draw(agent));
  }

  const dtc::Transmission through =
      check(environment.transmittance(dtc::Band::visible, {{50, 0, 60}, {50, 400, 60}}));
  std::printf("it passes %.1f %% of the light, and the sun stands at %.1f degrees\n", through.smoke * 100,
              environment.sky().sun.elevation);
}
