#include "adapters/scenario/attitude.hpp"

namespace dtc::scenario {

Quaternion attitude(Vec2 forward, double roll, double pitch) {
  const Quaternion yaw = from_yaw(std::atan2(forward.y, forward.x));
  const Vec2 r{std::cos(roll / 2), std::sin(roll / 2)};
  const Vec2 p{std::cos(pitch / 2), std::sin(pitch / 2)};
  const Quaternion tilt{r.x * p.x, r.y * p.x, r.x * p.y, r.y * p.y};
  return {yaw.w * tilt.w - yaw.z * tilt.z, yaw.w * tilt.x - yaw.z * tilt.y, yaw.w * tilt.y + yaw.z * tilt.x,
          yaw.w * tilt.z + yaw.z * tilt.w};
}

double undisturbed_height(const Core& core, Vec2 at) {
  if (core.winter().has_rules) {
    const Result<SnowSample> snow = core.snow(at);
    return snow ? snow->original_height - snow->original_depth : no_height;
  }
  const Result<GroundSample> ground = core.sample(at);
  return ground ? ground->height - ground->change : no_height;
}

double undisturbed_tilt(const Core& core, Vec2 at, Vec2 offset) {
  const double rise = undisturbed_height(core, at + offset) - undisturbed_height(core, at - offset);
  return std::isnan(rise) ? 0 : std::atan2(rise, 2 * length(offset));
}

}  // namespace dtc::scenario
