#include "services/mobility/cover.hpp"

#include "services/mobility/wintering.hpp"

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
    const double margin = line ? joining_margin(land_, print) : 0;
    const Footing footing = footing_on_road(mover_, road.speed_limit, road.paved);
    for (Station& station : stations_) {
      if (!print.touches({station.at, station.at}, margin)) continue;
      if (!station.road || footing.top_speed > station.footing.top_speed) {
        station.footing = footing;
        if (line && land_.winter.has_rules) keep_within(print, mover_, station);
      }
      station.road = true;
      station.bridge = station.bridge || road.bridge;
    }
  }

  void stand_in_doorways(const Feature& feature) const {
    if (feature.kind != FeatureKind::building && feature.kind != FeatureKind::obstacle) return;
    for (const Opening& opening : doorways(feature)) {
      const Vec2 node = land_.place_of(land_.node_at(opening.at));
      const auto station = std::ranges::find(stations_, node, &Station::at);
      if (station != stations_.end()) station->stand = station->lane = opening.at;
    }
  }

  Status obstruct(const Feature& feature, const Wintering* winter) const {
    if (feature.kind == FeatureKind::tree) obstruct_by_tree(feature);
    if (feature.kind == FeatureKind::tree || feature.kind == FeatureKind::road) return {};
    if (feature.kind == FeatureKind::water && mover_.gait == Gait::afloat) return {};
    if (feature.state.destroyed && feature.kind != FeatureKind::building) return {};
    Footprint print(feature, box_);
    if (print.empty()) return {};
    if (feature.kind == FeatureKind::water) return obstruct_by_water(feature, print, winter);
    if (feature.kind == FeatureKind::wood) {
      obstruct_by_wood(feature, print);
    } else {
      obstruct_by_walls(feature, print);
    }
    return {};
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

  /// Acts on the open passages that meet a feature.
  void affect(const Feature& feature, bool spares_roads, auto meets, auto act) const {
    const Box2 near = padded(extent(feature), mover_.width / 2);
    for (Passage& passage : passages_) {
      const Station& a = stations_[passage.a];
      const Station& b = stations_[passage.b];
      const Segment way{a.stand, b.stand};
      if (passage.hindrance != Hindrance::none || (spares_roads && a.road && b.road)) continue;
      if (overlap(bounds(way), near) && meets(way)) act(passage);
    }
  }

  /// Over what stands so high above the ground, and less above the snow that bears the mover.
  void climb(Passage& passage, const Footprint& print, double height, Hindrance cause) const {
    const Station& a = stations_[passage.a];
    const Station& b = stations_[passage.b];
    double bed = std::min(a.bed, b.bed);
    if (a.bed != b.bed) {  // The snow on the thing itself does not tell how much of it is buried.
      const bool a_on = print.touches({a.stand, a.stand}, 0);
      if (a_on != print.touches({b.stand, b.stand}, 0)) bed = a_on ? b.bed : a.bed;
    }
    if (bed > 0 && height <= bed) return;
    if (height - bed > mover_.step) passage.close(cause);
    passage.slow(clambering);
  }

  void obstruct_by_tree(const Feature& tree) const {
    const Footprint trunk = Footprint::of_trunk(tree);
    const bool felled = tree.state.destroyed;
    const Hindrance cause = tree.trunk <= mover_.push_over ? Hindrance::none : Hindrance::trees;
    affect(
        tree, !felled, [&](const Segment& way) { return trunk.grazes(way, mover_.width / 2); },
        [&](Passage& passage) { climb(passage, trunk, felled ? tree.trunk : infinity, cause); });
  }

  Status obstruct_by_water(const Feature& water, const Footprint& print, const Wintering* winter) const {
    const bool fords = water.depth <= mover_.fording;
    const bool spans = water.form == FeatureForm::line && water.width <= mover_.gap;
    const double wading = fords ? wading_ease(water.depth) : 0;
    const auto wade = [&](Passage& passage, Hindrance cause) {
      if (!fords && !spans) passage.close(cause);
      passage.slow(std::max(wading, spans ? clambering : 0));
    };
    std::vector<Passage*> wet;
    affect(
        water, true, [&](const Segment& way) { return print.touches(way, 0); },
        [&](Passage& passage) { winter ? wet.push_back(&passage) : wade(passage, Hindrance::water); });
    if (wet.empty()) return {};
    const Result<std::vector<double>> loads = winter->ice_over(print, wet);
    for (std::size_t i = 0; loads && i < wet.size(); ++i) {
      if ((*loads)[i] < weight_of(mover_)) wade(*wet[i], (*loads)[i] > 0 ? Hindrance::ice : Hindrance::water);
    }
    return loads.status();
  }

  void obstruct_by_wood(const Feature& wood, const Footprint& print) const {
    const bool weaves = wood.trunk_spacing - wood.trunk >= mover_.width;
    const double between = mover_.gait == Gait::feet ? walking_in_woods : weaving;
    const auto meets = [&](const Segment& way) {
      return print.touches(way, 0) &&
             !(is_in(wood.state.breaches, way.from) && is_in(wood.state.breaches, way.to));
    };
    affect(wood, true, meets, [&](Passage& passage) {
      if (!weaves && wood.trunk > mover_.push_over) passage.close(Hindrance::trees);
      passage.slow(weaves ? between : pushing);
    });
  }

  void obstruct_by_walls(const Feature& feature, Footprint& print) const {
    const bool building = feature.kind == FeatureKind::building;
    const double height = feature.height * (feature.state.destroyed ? rubble_share : 1);
    const std::vector<Opening> openings = doorways(feature);
    for (const Opening& opening : openings) print.cut(opening);
    const bool hollow = building && !openings.empty();
    const Hindrance cause = building ? Hindrance::building : Hindrance::obstacle;
    const auto meets = [&](const Segment& way) {
      const bool a_open = is_in(openings, way.from);
      const bool b_open = is_in(openings, way.to);
      if (print.grazes(way, mover_.width * (a_open || b_open ? doorway_margin : 0.5))) return true;
      return !hollow && ((!a_open && print.encloses(way.from)) || (!b_open && print.encloses(way.to)));
    };
    affect(feature, false, meets, [&](Passage& passage) { climb(passage, print, height, cause); });
  }

  const Landscape& land_;
  const Mover& mover_;
  Box2 box_;
  std::span<Station> stations_;
  std::span<Passage> passages_;
};

}  // namespace

double joining_margin(const Landscape& land, const Footprint& line) {
  return std::max(0.0, 0.7072 * land.settings.node_spacing - line.radius());  // Half a diagonal.
}

double wading_ease(double depth) {
  return 1 / (1 + 4 * depth);
}

void keep_within(const Footprint& line, const Mover& mover, Station& station) {
  const Segment side = line.nearest_side(station.at);
  const Vec2 middle = nearest_on(side, station.at);
  const double room = std::max(line.radius() - mover.width / 2, 0.0);
  const double off = length(station.at - middle);
  station.lane = off > room ? middle + (station.at - middle) * (room / off) : station.at;
  station.ahead = (side.to - side.from) * (1 / std::max(length(side.to - side.from), 1e-9));
}

void place_stations(const Landscape& land, const Mover& mover, const Box2& box,
                    std::span<const Feature* const> features, std::span<Station> stations, bool nodes) {
  const Cover cover(land, mover, box, stations, {});
  for (const Feature* feature : features) {
    if (feature->kind == FeatureKind::road) cover.lay_road(*feature);
    if (nodes) cover.stand_in_doorways(*feature);
  }
}

Status assess_cover(const Landscape& land, const Mover& mover, const Box2& box,
                    std::span<const Feature* const> features, std::span<Station> stations,
                    std::span<Passage> passages, const Wintering* winter) {
  const Cover cover(land, mover, box, stations, passages);
  for (const Feature* feature : features) {
    if (Status status = cover.obstruct(*feature, winter); !status) return status;
  }
  return {};
}

}  // namespace dtc::mobility
