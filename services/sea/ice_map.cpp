#include "services/sea/ice_map.hpp"

namespace dtc::sea {
namespace {

// In spacings from the last frozen sounding.
constexpr float edge = 0.5F;
constexpr float clear = 3.5F;

}  // namespace

IceMap::IceMap(const Soundings& grid, std::span<const double> ice) : grid_(grid), clearances_(grid.size()) {
  std::ranges::transform(ice, clearances_.begin(), [](double m) { return m > 0 ? 0 : clear + 1; });
  grid.spread_distances(clearances_);
}

Graded IceMap::openness(Vec2 at) const {
  const Box2 area = grid_.area();
  const Vec2 beyond =
      at - Vec2{std::clamp(at.x, area.min.x, area.max.x), std::clamp(at.y, area.min.y, area.max.y)};
  const double far = length(beyond);
  if (far > clear * grid_.spacing) return {1};
  Graded clearance = grid_.patch(at).of(clearances_);
  if (far > 0) {
    clearance.value += far / grid_.spacing;
    clearance.gradient = clearance.gradient + beyond * (1 / (far * grid_.spacing));
  }
  return eased(clearance, edge, clear);
}

Result<std::shared_ptr<const IceMap>> map_ice(const Coast& coast, const ReadPlaces& ice) {
  if (coast.spacing == 0) return std::shared_ptr<const IceMap>();
  const Soundings grid(coast);
  std::vector<Vec2> places(grid.size());
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = grid.place(i);
  std::vector<double> thicknesses(places.size());
  if (const Status status = ice(places, thicknesses); !status) return status.error();
  if (std::ranges::none_of(thicknesses, [](double m) { return m > 0; }))
    return std::shared_ptr<const IceMap>();
  return std::make_shared<const IceMap>(grid, thicknesses);
}

}  // namespace dtc::sea
