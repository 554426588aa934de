#include "services/mobility/cover.hpp"

#include "services/mobility/footprint.hpp"

namespace dtc::mobility {
namespace {

// The shares of its speed that a mover keeps. They are our estimates.
constexpr double clambering = 0.4;
constexpr double walking_in_woods = 0.85;
constexpr double weaving = 0.4;
constexpr double pushing = 0.25;

constexpr double narrowest_road = 0.7;  // As a share of the mover's width.
constexpr double doorway_margin =
    0.2;  // Likewise: a route enters a doorway at an angle, and a mover squares up.

class Cover {
 public:
  Cover(const Landscape& land, const Mover& mover, const Box2& box, std::span<Station> stations,
        std::span<Passage> passages)
      : land_(land), mover_(mover), box_(box), stations_(stations), passages_(passages) {}

  void lay_road(const Feature& road) const {
    const bool line = road.form == FeatureForm::line;
    if (road.state.destroyed || (line && road.width < narrowest_road * mover_.width)) return;
    const Footprint print(road, box_);
    if (print.empty()) return;
    // With half a diagonal, the nodes of even the narrowest road are joined by their sides.
    const double margin = line ? std::max(0.0, 0.7072 * land_.settings.node_spacing - print.radius()) : 0;
    const Footing footing = footing_on_road(mover_, road.speed_limit, road.paved);
    for (Station& station : stations_) {
      if (!print.touches({station.at, station.at}, margin)) continue;
      if (!station.road || footing.top_speed > station.footing.top_speed) station.footing = footing;
      station.road = true;
      station.bridge = station.bridge || road.bridge;
    }
  }

  void stand_in_doorways(const Feature& feature) const {
    if (feature.kind != FeatureKind::building && feature.kind != FeatureKind::obstacle) return;
    for (const Opening& opening : doorways(feature)) {
      const Vec2 node = land_.place_of(land_.node_at(opening.at));
      const auto station = std::ranges::find(stations_, node, &Station::at);
      if (station != stations_.end()) station->stand = opening.at;
    }
  }

  void obstruct(const Feature& feature) const {
    if (feature.kind == FeatureKind::tree) return obstruct_by_tree(feature);
    if (feature.kind == FeatureKind::road) return;
    if (feature.state.destroyed && feature.kind != FeatureKind::building) return;
    Footprint print(feature, box_);
    if (print.empty()) return;
    if (feature.kind == FeatureKind::water) return obstruct_by_water(feature, print);
    if (feature.kind == FeatureKind::wood) return obstruct_by_wood(feature, print);
    obstruct_by_walls(feature, print);
  }

 private:
  /// The openings that the mover fits through.
  std::vector<Opening> doorways(const Feature& feature) const {
    std::vector<Opening> found;
    if (feature.state.destroyed) return found;
    for (const std::vector<Opening>* openings : {&feature.entrances, &feature.state.breaches}) {
      for (const Opening& opening : *openings) {
        if (opening.width >= mover_.width && opening.height >= std::min(mover_.height, feature.height)) {
          found.push_back(opening);
        }
      }
    }
    return found;
  }

  static bool is_in(std::span<const Opening> openings, Vec2 place) {
    return std::ranges::any_of(openings,
                               [&](const Opening& o) { return length(place - o.at) <= o.width / 2; });
  }

  /// Closes the open passages that meet a feature, or slows them if the cause is `none`.
  void affect(const Feature& feature, bool spares_roads, Hindrance cause, double ease, auto meets) const {
    const Box2 near = padded(extent(feature), mover_.width / 2);
    for (Passage& passage : passages_) {
      const Station& a = stations_[passage.a];
      const Station& b = stations_[passage.b];
      const Side way{a.stand, b.stand};
      if (passage.hindrance != Hindrance::none || (spares_roads && a.road && b.road)) continue;
      if (!overlap(box_of(way), near) || !meets(way)) continue;
      passage.close(cause);
      passage.slow(ease);
    }
  }

  void obstruct_by_tree(const Feature& tree) const {
    const Footprint trunk = Footprint::of_trunk(tree);
    const bool felled = tree.state.destroyed;
    const bool passes = tree.trunk <= std::max(mover_.push_over, felled ? mover_.step : 0);
    affect(tree, !felled, passes ? Hindrance::none : Hindrance::trees, clambering,
           [&](const Side& way) { return trunk.grazes(way, mover_.width / 2); });
  }

  void obstruct_by_water(const Feature& water, const Footprint& print) const {
    const bool fords = water.depth <= mover_.fording;
    const bool spans = water.form == FeatureForm::line && water.width <= mover_.gap;
    const double wading = fords ? 1 / (1 + 4 * water.depth) : 0;
    affect(water, true, fords || spans ? Hindrance::none : Hindrance::water,
           std::max(wading, spans ? clambering : 0), [&](const Side& way) { return print.touches(way, 0); });
  }

  void obstruct_by_wood(const Feature& wood, const Footprint& print) const {
    const bool weaves = wood.trunk_spacing - wood.trunk >= mover_.width;
    const double between = mover_.gait == Gait::feet ? walking_in_woods : weaving;
    affect(wood, true, weaves || wood.trunk <= mover_.push_over ? Hindrance::none : Hindrance::trees,
           weaves ? between : pushing, [&](const Side& way) {
             return print.touches(way, 0) &&
                    !(is_in(wood.state.breaches, way.a) && is_in(wood.state.breaches, way.b));
           });
  }

  void obstruct_by_walls(const Feature& feature, Footprint& print) const {
    const bool building = feature.kind == FeatureKind::building;
    const double height = feature.height * (feature.state.destroyed ? rubble_share : 1);
    const std::vector<Opening> openings = doorways(feature);
    for (const Opening& opening : openings) print.cut(opening);
    const bool hollow = building && !openings.empty();
    const Hindrance cause = building ? Hindrance::building : Hindrance::obstacle;
    affect(feature, false, height <= mover_.step ? Hindrance::none : cause, clambering, [&](const Side& way) {
      const bool a_open = is_in(openings, way.a);
      const bool b_open = is_in(openings, way.b);
      if (print.grazes(way, mover_.width * (a_open || b_open ? doorway_margin : 0.5))) return true;
      return !hollow && ((!a_open && print.encloses(way.a)) || (!b_open && print.encloses(way.b)));
    });
  }

  const Landscape& land_;
  const Mover& mover_;
  Box2 box_;
  std::span<Station> stations_;
  std::span<Passage> passages_;
};

}  // namespace

void assess_cover(const Landscape& land, const Mover& mover, const Box2& box, std::span<Station> stations,
                  std::span<Passage> passages, bool nodes) {
  const Cover cover(land, mover, box, stations, passages);
  const std::vector<const Feature*> features = land.features.index().find(box);
  for (const Feature* feature : features) {
    if (feature->kind == FeatureKind::road) cover.lay_road(*feature);
    if (nodes) cover.stand_in_doorways(*feature);
  }
  for (const Feature* feature : features) cover.obstruct(*feature);
}

}  // namespace dtc::mobility
