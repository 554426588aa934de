#include "services/mobility/seaway.hpp"

#include "services/mobility/cover.hpp"

namespace dtc::mobility {

Result<std::vector<double>> sea_depths(const Landscape& land, std::span<const Vec2> places) {
  std::vector<double> depths(places.size());
  if (!land.tide) return depths;
  if (const Status status = land.heights(places, depths); !status) return status.error();
  for (double& each : depths) each = std::isnan(each) ? infinity : std::max(land.tide->level - each, 0.0);
  return depths;
}

Status assess_fords(const Landscape& land, const Mover& mover, std::span<const Station> stations,
                    std::span<Passage> passages) {
  if (!land.tide) return {};
  std::vector<Vec2> places(stations.size());
  std::ranges::transform(stations, places.begin(), &Station::stand);
  const Result<std::vector<double>> depths = sea_depths(land, places);
  if (!depths) return depths.status();
  const auto depth_at = [&](std::uint32_t i) { return stations[i].bridge ? 0 : (*depths)[i]; };
  const auto breaks_ice = [&](std::uint32_t i) { return stations[i].footing.stuck_in == Hindrance::ice; };
  for (Passage& passage : passages) {
    const double depth = std::max(depth_at(passage.a), depth_at(passage.b));
    if (depth <= mover.fording) {
      passage.slow(wading_ease(depth));
    } else {
      const bool is_icy = land.tide->frozen || breaks_ice(passage.a) || breaks_ice(passage.b);
      passage.close(is_icy ? Hindrance::ice : Hindrance::water);
    }
  }
  return {};
}

}  // namespace dtc::mobility
