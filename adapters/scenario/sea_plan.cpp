#include "adapters/scenario/sea_plan.hpp"

#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario {
namespace {

constexpr double farthest_coast = 2000;  // m from the origin, or from the nearest ground.
constexpr double soundings_along = 200;  // The longer side.

Box2 coast_of(const Terrain& terrain) {
  const auto [low, high] = terrain.bounds;
  const Box2 near = around({std::clamp(0.0, low.x, high.x), std::clamp(0.0, low.y, high.y)}, farthest_coast);
  const Box2 area{{std::max(low.x, near.min.x), std::max(low.y, near.min.y)},
                  {std::min(high.x, near.max.x), std::min(high.y, near.max.y)}};
  // The border gives the open sea's depth, so it must not slip off the ground.
  return padded(area, -0.005 * std::min(area.max.x - area.min.x, area.max.y - area.min.y));
}

}  // namespace

SeaState state_of(const SeaChange& change, const Terrain& terrain, double north) {
  SeaState state = change.written;
  const auto turn = [north](double& bearing) { bearing = std::fmod(bearing + north, 360); };
  turn(state.measured_from);
  for (Swell& swell : state.swells) turn(swell.from);
  if (state.wind)
    state.wind = *state.wind * std::cos(radians(north)) - left_of(*state.wind) * std::sin(radians(north));
  state.coast.area = change.coast_area.value_or(coast_of(terrain));
  const Vec2 size = state.coast.area.max - state.coast.area.min;
  const double fitted = std::max(std::max(size.x, size.y) / soundings_along, 1.0);
  // A terrain of a few metres is too small to turn a wave.
  const bool has_room = change.coast_area || std::min(size.x, size.y) >= 2 * fitted;
  state.coast.spacing = change.coast_spacing.value_or(has_room ? fitted : 0);
  return state;
}

}  // namespace dtc::scenario
