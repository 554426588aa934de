#include "adapters/cli/picture/weathering.hpp"

#include "services/base/curves.hpp"

namespace dtc::cli {
namespace {

using scenario::turned;

constexpr int steps = 32;  // Along each side of the grid.

}  // namespace

Result<Conditions> Conditions::read(const Core& core, const Box2& area) {
  std::vector<Vec2> places;
  const Vec2 step = (area.max - area.min) * (1.0 / steps);
  for (int y = 0; y <= steps; ++y) {
    for (int x = 0; x <= steps; ++x) places.push_back(area.min + Vec2{x * step.x, y * step.y});
  }
  Conditions found;
  found.area_ = area;
  found.values_.resize(places.size());
  if (const Status status = core.conditions(places, found.values_); !status) return status.error();
  return found;
}

Condition Conditions::at(Vec2 place) const {
  if (values_.empty()) return {};
  const Vec2 from = place - area_.min;
  const Vec2 size = area_.max - area_.min;
  const double x = std::clamp(from.x / size.x * steps, 0.0, steps - 1e-6);
  const double y = std::clamp(from.y / size.y * steps, 0.0, steps - 1e-6);
  const std::size_t first = static_cast<std::size_t>(y) * (steps + 1) + static_cast<std::size_t>(x);
  const auto blend = [&](double Condition::* member) {
    const auto along = [&](std::size_t i) {
      return std::lerp(values_[i].*member, values_[i + 1].*member, x - std::floor(x));
    };
    return std::lerp(along(first), along(first + steps + 1), y - std::floor(y));
  };
  return {blend(&Condition::wetness), blend(&Condition::frost_depth)};
}

Look weathered(Look ground, const Spot& spot, const Condition& condition) {
  ground.colour = ground.colour * (1 - 0.45 * condition.wetness);
  if (condition.frost_depth <= 0) return ground;
  constexpr Vec3 rime{0.52, 0.58, 0.66};
  const Vec2 at = plan(spot.place);
  const double patchy = 0.3 * grain(at, 4, spot.width).value +
                        0.35 * grain(turned(at), 0.4, spot.width).value +
                        0.5 * grain(at, 0.09, spot.width).value;
  // It grows on what faces the sky.
  const double open = smoothstep(0.7, 1, ground.normal.z);
  ground.colour =
      mix(ground.colour, rime,
          std::max(0.2 * (1 + 1.3 * patchy), 0.0) * open * smoothstep(0, 0.03, condition.frost_depth));
  return ground;
}

double puddled(const Spot& spot, const Wear& wear, const Condition& condition) {
  const double soaked = smoothstep(0.7, 1, condition.wetness);
  if (soaked == 0) return 0;
  const Vec2 at = plan(spot.place);
  const double hollow = 0.6 * grain(turned(at), 3.1, spot.width).value +
                        0.3 * grain(at, 0.7, spot.width).value + 0.1 * grain(at, 0.15, spot.width).value +
                        1.3 * smoothstep(-0.06, -0.2, wear.change);
  const double level = smoothstep(0.3, 0.12, length(wear.tilt)) * smoothstep(0.995, 0.999, spot.normal.z) *
                       smoothstep(0.02, 0.005, wear.change);
  return level * smoothstep(0, 0.12, hollow - 1.8 + 1.2 * soaked);
}

}  // namespace dtc::cli
