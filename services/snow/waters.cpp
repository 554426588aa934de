#include "services/snow/waters.hpp"

#include "services/base/gravity.hpp"
#include "services/snow/curves.hpp"

namespace dtc::shaping {
namespace {

constexpr double open_edge = 0.5;  // m over which snow rises from open water.

/// A line, or an area that is about twenty times as long as it is wide, or more.
bool is_river(const OutlinedFeature& water) {
  return water.feature->form == FeatureForm::line ||
         square(water.outline.perimeter()) > 90 * water.outline.area();
}

double ice_on(const OutlinedFeature& water, const SnowShape& shape, double lake_ice) {
  const FeatureId id = water.feature->id;
  const bool flows = is_river(water);
  const bool freezes = shape.freeze == FrozenWaters::all ||
                       shape.freeze == (flows ? FrozenWaters::rivers : FrozenWaters::lakes) ||
                       (shape.freeze == FrozenWaters::chosen && std::ranges::binary_search(shape.chosen, id));
  if (!freezes || std::ranges::binary_search(shape.except, id)) return 0;
  return flows && lake_ice != infinity ? lake_ice * shape.river_ice : lake_ice;
}

/// Those that are not voids, from the lowest up.
Result<std::vector<double>> sorted_heights(const BaseSurface& base, std::span<const Vec2> at) {
  std::vector<double> heights(at.size());
  if (const Status status = base.heights(at, heights); !status) return status.error();
  std::erase_if(heights, [](double height) { return std::isnan(height); });
  std::ranges::sort(heights);
  return heights;
}

std::vector<Vec2> places_within(const Outline& outline) {
  constexpr int across = 7;
  const Box2& box = outline.bounds();
  std::vector<Vec2> places;
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Vec2 at{between(box.min.x, box.max.x, (column + 0.5) / across),
                    between(box.min.y, box.max.y, (row + 0.5) / across)};
      if (outline.near({at, at}, 0).distance(at) < 0) places.push_back(at);
    }
  }
  return places;
}

}  // namespace

WaterAt water_at(const Vicinity& around, const SnowShape& shape, double lake_ice, Vec2 at) {
  WaterAt found;
  // Maps draw a river's line on through a lake, so an area counts before a line; and then the thinner ice.
  std::pair<bool, double> first{true, infinity};
  for (const NearFeature& water : around.waters) {
    const double distance = water.distance(at);
    if (distance >= open_edge) continue;
    const double ice = ice_on(*water.whole, shape, lake_ice);
    if (ice == 0) found.dry = std::min(found.dry, eased(0, open_edge, distance));
    const std::pair rank{water.feature().form == FeatureForm::line, ice};
    if (distance > 0 || rank > first) continue;
    first = rank;
    found.frozen = ice > 0 ? water.whole.get() : nullptr;
    found.ice = ice;
    found.offshore = eased(0, shore_reach, -distance);
  }
  if (found.frozen) found.dry = 1;
  return found;
}

double ice_load(const SnowShape& shape, double ice) {
  return shape.ice_strength * square(100 * ice) * gravity;
}

Result<double> lake_level(const BaseSurface& base, const OutlinedFeature& water) {
  constexpr double widest = 20'000;    // m. A larger lake would page in too much terrain.
  constexpr double most_spread = 0.5;  // m between the heights of a level shore, less its outliers.
  constexpr double least_depth = 0.5;
  const Box2& box = water.outline.bounds();
  if (water.feature->form != FeatureForm::area || length(box.max - box.min) > widest) return no_height;

  const std::vector<Vec2>& ring = water.feature->points;
  std::vector<Vec2> shore(std::min<std::size_t>(ring.size(), 48));
  for (std::size_t i = 0; i < shore.size(); ++i) shore[i] = ring[i * ring.size() / shore.size()];
  const Result<std::vector<double>> rim = sorted_heights(base, shore);
  const Result<std::vector<double>> bed = sorted_heights(base, places_within(water.outline));
  if (!rim || !bed) return rim ? bed.error() : rim.error();
  if (rim->empty() || bed->empty()) return no_height;

  const std::size_t outliers = rim->size() / 10;
  const double spread = (*rim)[rim->size() - 1 - outliers] - (*rim)[outliers];
  const double level = (*rim)[rim->size() / 2];
  return spread <= most_spread && level - bed->front() > std::max(least_depth, 2 * spread) ? level
                                                                                           : no_height;
}

}  // namespace dtc::shaping
