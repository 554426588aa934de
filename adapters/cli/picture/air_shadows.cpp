#include "adapters/cli/picture/air_shadows.hpp"

#include "services/base/curves.hpp"

namespace dtc::cli {

Result<AirShadows> AirShadows::read(const Environment& environment, const Core& core, const Subject& subject,
                                    const Box2& setting) {
  constexpr double brightest = 3;  // A gap in an overcast would burn out the picture.
  const Sky sky = environment.sky();
  const double mean = std::max(sky.sun.illuminance, sky.moon.illuminance);
  AirShadows found;
  if (mean == 0) return found;
  double radius = 20;
  for (const Vec3& place : subject.places) radius = std::max(radius, length(plan(place - subject.centre)));
  found.maps_[0].grid = {around(plan(subject.centre), 1.5 * radius), 192};
  found.maps_[1].grid = {setting, 128};
  for (Map& map : found.maps_) {
    const std::vector<Vec2> places = map.grid.places();
    std::vector<double> heights(places.size());
    if (const Status status = core.heights(places, heights); !status) return status.error();
    std::vector<Vec3> at(places.size());
    for (std::size_t i = 0; i < at.size(); ++i)
      at[i] = with_z(places[i], std::isnan(heights[i]) ? subject.centre.z : heights[i]);
    std::vector<AirSample> samples(at.size());
    if (const Status status = environment.air(at, samples); !status) return status.error();
    for (const AirSample& sample : samples)
      map.shares.push_back(std::min(sample.direct_light / mean, brightest));
  }
  return found;
}

double AirShadows::light(Vec2 place) const {
  if (maps_[0].shares.empty()) return 1;
  const auto& [low, high] = maps_[0].grid.area;
  const double outward = length(place - (low + high) * 0.5) / (high.x - low.x);
  return std::lerp(maps_[0].at(place), maps_[1].at(place), smoothstep(0.4, 0.5, outward));
}

}  // namespace dtc::cli
