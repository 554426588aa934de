#include "services/mobility/waterway.hpp"

#include "services/mobility/cover.hpp"

namespace dtc::mobility {
namespace {

bool floats(const Mover& boat, const Feature& feature) {
  return feature.kind == FeatureKind::water && feature.depth >= boat.fording &&
         (feature.form != FeatureForm::line || feature.width >= boat.width);
}

}  // namespace

void assess_waterways(const Landscape& land, const Mover& boat, const Box2& box, std::span<Station> stations,
                      std::span<Passage> passages) {
  constexpr double drag = 0.1;  // Of a planing hull, as a share of its weight.
  std::vector<bool> wet_stations(stations.size());
  std::vector<bool> wet_middles(passages.size());
  const auto way_of = [&](const Passage& p) { return Segment{stations[p.a].at, stations[p.b].at}; };
  std::vector<Footprint> causeways;
  for (const Feature* feature : land.features.index().find(box)) {
    if (feature->state.destroyed) continue;
    if (feature->kind == FeatureKind::road && !feature->bridge) causeways.emplace_back(*feature, box);
    if (!floats(boat, *feature)) continue;
    const bool line = feature->form == FeatureForm::line;
    const Footprint print(*feature, box);
    const double margin = line ? joining_margin(land, print) : 0;
    for (std::size_t i = 0; i < stations.size(); ++i) {
      if (wet_stations[i] || !print.touches({stations[i].at, stations[i].at}, margin)) continue;
      wet_stations[i] = true;
      if (line) keep_within(print, boat, stations[i]);
    }
    for (std::size_t i = 0; i < passages.size(); ++i) {
      const Vec2 middle = (way_of(passages[i]).from + way_of(passages[i]).to) * 0.5;
      wet_middles[i] = wet_middles[i] || print.touches({middle, middle}, margin);
    }
  }
  for (Station& station : stations)
    station.footing = {.top_speed = boat.cross_country_speed, .resistance = drag};
  for (std::size_t i = 0; i < passages.size(); ++i) {
    Passage& passage = passages[i];
    const auto blocks = [&](const Footprint& road) { return road.touches(way_of(passage), 0); };
    if (!wet_stations[passage.a] || !wet_stations[passage.b] || !wet_middles[i] ||
        std::ranges::any_of(causeways, blocks)) {
      passage.close(Hindrance::aground);
    }
  }
}

}  // namespace dtc::mobility
