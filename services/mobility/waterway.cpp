#include "services/mobility/waterway.hpp"

#include "services/mobility/cover.hpp"
#include "services/mobility/seaway.hpp"

namespace dtc::mobility {
namespace {

bool floats(const Mover& boat, const Feature& feature) {
  return feature.kind == FeatureKind::water && feature.depth >= boat.fording &&
         (feature.form != FeatureForm::line || feature.width >= boat.width);
}

/// Where a boat floats: at each station, and then at the middle of each passage.
struct Waters {
  std::vector<Vec2> places;
  std::vector<bool> wet;
};

void add_water(const Landscape& land, const Mover& boat, const Feature& water, const Box2& box,
               std::span<Station> stations, Waters& waters) {
  const bool line = water.form == FeatureForm::line;
  const Footprint print(water, box);
  const double margin = line ? joining_margin(land, print) : 0;
  for (std::size_t i = 0; i < waters.places.size(); ++i) {
    if (waters.wet[i] || !print.touches({waters.places[i], waters.places[i]}, margin)) continue;
    waters.wet[i] = true;
    if (line && i < stations.size()) keep_within(print, boat, stations[i]);
  }
}

}  // namespace

Status assess_waterways(const Landscape& land, const Mover& boat, const Box2& box,
                        std::span<Station> stations, std::span<Passage> passages) {
  constexpr double drag = 0.1;  // Of a planing hull, as a share of its weight.
  Waters waters;
  for (const Station& station : stations) waters.places.push_back(station.at);
  for (const Passage& p : passages) waters.places.push_back((stations[p.a].at + stations[p.b].at) * 0.5);
  const Result<std::vector<double>> sea = sea_depths(land, waters.places);
  if (!sea) return sea.status();
  for (const double depth : *sea) waters.wet.push_back(depth > 0 && depth >= boat.fording);
  std::vector<Footprint> causeways;
  for (const Feature* feature : land.features.index().find(box)) {
    if (feature->state.destroyed) continue;
    if (feature->kind == FeatureKind::road && !feature->bridge) causeways.emplace_back(*feature, box);
    if (floats(boat, *feature)) add_water(land, boat, *feature, box, stations, waters);
  }
  for (Station& station : stations)
    station.footing = {.top_speed = boat.cross_country_speed, .resistance = drag};
  for (std::size_t i = 0; i < passages.size(); ++i) {
    Passage& passage = passages[i];
    const std::size_t middle = stations.size() + i;
    const Segment way{stations[passage.a].at, stations[passage.b].at};
    const auto blocks = [&](const Footprint& road) { return road.touches(way, 0); };
    if (!waters.wet[passage.a] || !waters.wet[passage.b] || !waters.wet[middle] ||
        std::ranges::any_of(causeways, blocks)) {
      passage.close(Hindrance::aground);
    }
    if (land.tide && land.tide->frozen && (*sea)[middle] > 0) passage.close(Hindrance::ice);
  }
  return {};
}

}  // namespace dtc::mobility
