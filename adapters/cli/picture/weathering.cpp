#include "adapters/cli/picture/weathering.hpp"

#include "services/base/curves.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {
namespace {

using scenario::turned;

constexpr int steps = 32;  // Along each side of the grid.

}  // namespace

Result<Conditions> Conditions::read(const Core& core, const Box2& area, double sea_level) {
  Conditions found;
  found.grid_ = {area, steps};
  const std::vector<Vec2> places = found.grid_.places();
  found.values_.resize(places.size());
  std::vector<double> heights(places.size());
  const Status status =
      first_failure({core.conditions(places, found.values_), core.heights(places, heights)});
  if (!status) return status.error();
  const auto is_bed = [&](std::size_t i) { return heights[i] < sea_level + 0.1; };  // A tide goes by steps.
  Condition sum;
  double dry = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (is_bed(i)) continue;
    sum = {sum.wetness + found.values_[i].wetness, sum.frost_depth + found.values_[i].frost_depth};
    ++dry;
  }
  for (std::size_t i = 0; dry > 0 && i < places.size(); ++i) {
    if (is_bed(i)) found.values_[i] = {sum.wetness / dry, sum.frost_depth / dry};
  }
  return found;
}

Condition Conditions::at(Vec2 place) const {
  if (values_.empty()) return {};
  const auto blend = [&](double Condition::* member) {
    return grid_.between(place, [&](std::size_t i) { return values_[i].*member; });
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
