#include "adapters/cli/picture/outlook.hpp"

namespace dtc::cli {
namespace {

double field_of(const Camera& camera, int pixels) {
  return 2 * std::atan(pixels / 2.0 / camera.focal_length()) / radians(1);
}

}  // namespace

Result<Outlook> look_out(Environment& environment, const Camera& camera) {
  const Result<AgentId> agent = environment.add_agent({.lights = 16, .sort = true});
  if (!agent) return agent.error();
  Outlook outlook{.ground_level = environment.ground_level()};
  const ReadCamera aim([&](CameraView& view) {
    view = {camera.eye, camera.forward, camera.up, field_of(camera, camera.width),
            field_of(camera, camera.height)};
  });
  const DrawEnvironment keep([&](const EnvironmentFrame& frame) {
    outlook.sky = frame.sky;
    outlook.haze = frame.haze;
    outlook.weather = frame.weather;
    for (const LocalLight& light : frame.lights) {
      if (light.id != 0) outlook.lights.push_back(light);
    }
    for (const SpriteIndex& index : frame.order)
      outlook.sprites.push_back(frame.visuals[index.visual].sprites[index.sprite]);
  });
  const Status status =
      first_failure({environment.set_command(*agent, aim), environment.set_command(*agent, keep),
                     environment.draw(*agent), environment.remove_agent(*agent)});
  if (!status) return status.error();
  return outlook;
}

}  // namespace dtc::cli
