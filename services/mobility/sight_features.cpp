#include "services/mobility/sight_features.hpp"

namespace dtc::mobility {
namespace {

constexpr double search_length = 100;  // m of a line whose features are sought together.

class Screens {
 public:
  Screens(const Segment& line, double step) : line_(line), step_(step) {}

  /// A building has so many m of snow on its roof.
  void add(const Feature& feature, double cap) {
    const bool destroyed = feature.state.destroyed;
    const auto print = [&] { return Footprint(feature, bounds(line_)); };
    switch (feature.kind) {
      case FeatureKind::tree:
        add_prism(feature, Footprint::of_trunk(feature), -infinity,
                  destroyed ? feature.trunk : feature.height, infinity);
        [[fallthrough]];
      case FeatureKind::wood:
        if (!destroyed) add_prism(feature, print(), feature.crown_base, feature.height, feature.extinction);
        break;
      case FeatureKind::obstacle:
        if (!destroyed) add_prism(feature, print(), -infinity, feature.height, feature.extinction);
        break;
      case FeatureKind::building:
        add_building(feature, print(), cap);
        break;
      case FeatureKind::road:
      case FeatureKind::water:
        break;
    }
  }

  std::vector<Screen> take() { return std::move(screens_); }

 private:
  Vec2 at(double share) const { return line_.from + (line_.to - line_.from) * share; }

  /// The height up to which a feature is open at a place.
  static double open_to(const Feature& feature, Vec2 place) {
    double height = -infinity;
    if (feature.state.destroyed) return height;
    for (const std::vector<Opening>* openings : {&feature.entrances, &feature.state.breaches}) {
      for (const Opening& opening : *openings) {
        if (length(place - opening.at) <= opening.width / 2) height = std::max(height, opening.height);
      }
    }
    return height;
  }

  /// Every share at which the line may enter or leave a footprint or an opening, in order from 0 to 1.
  std::vector<double> breaks(const Feature& feature, const Footprint& print) const {
    std::vector<double> shares{0, 1};
    for (const Segment& side : print.sides()) {
      const double run = length(side.to - side.from);
      const Vec2 offset = run > 0 ? left_of(side.to - side.from) * (print.radius() / run) : Vec2{};
      add_crossing(line_, {side.from + offset, side.to + offset}, shares);
      if (print.radius() == 0) continue;
      add_crossing(line_, {side.from - offset, side.to - offset}, shares);
      add_crossings(line_, side.from, print.radius(), shares);
      add_crossings(line_, side.to, print.radius(), shares);
    }
    for (const std::vector<Opening>* openings : {&feature.entrances, &feature.state.breaches}) {
      for (const Opening& opening : *openings) add_crossings(line_, opening.at, opening.width / 2, shares);
    }
    std::erase_if(shares, [](double share) { return share < 0 || share > 1; });
    std::ranges::sort(shares);
    return shares;
  }

  void add_prism(const Feature& feature, const Footprint& print, double low, double high, double extinction) {
    if (print.empty()) return;
    const std::vector<double> shares = breaks(feature, print);
    for (std::size_t i = 1; i < shares.size(); ++i) {
      const double span = shares[i] - shares[i - 1];
      const Vec2 middle = at(shares[i - 1] + span / 2);
      if (span <= 0 || !print.touches({middle, middle}, 0)) continue;
      const double bottom = std::max(low > 0 ? low : -infinity, open_to(feature, middle));
      if (bottom > high) continue;
      const int pieces = 1 + static_cast<int>(span * length(line_.to - line_.from) / step_);
      for (int piece = 0; piece < pieces; ++piece) {
        screens_.push_back({shares[i - 1] + span * piece / pieces,
                            shares[i - 1] + span * (piece + 1) / pieces, bottom, high, extinction,
                            feature.id});
      }
    }
  }

  void add_building(const Feature& building, const Footprint& print, double cap) {
    if (building.state.destroyed) {
      return add_prism(building, print, -infinity, rubble_share * building.height, infinity);
    }
    add_prism(building, print, building.height, building.height + cap, infinity);
    std::vector<double> walls;
    for (const Segment& side : print.sides()) add_crossing(line_, side, walls);
    for (const double share : walls) {
      const double bottom = open_to(building, at(share));
      if (share < 0 || share > 1 || bottom >= building.height) continue;
      screens_.push_back({share, share, bottom, building.height, infinity, building.id});
    }
  }

  Segment line_;
  double step_;
  std::vector<Screen> screens_;
};

/// m of snow on a roof: what has fallen round the building. The deepest of four places may be a plough's
/// bank.
Result<double> cap_of(const Landscape& land, const Feature& feature) {
  constexpr double past_bevel = 5;  // m
  if (!land.winter.has_rules || feature.kind != FeatureKind::building || feature.state.destroyed) return 0.0;
  const auto [low, high] = padded(extent(feature), past_bevel);
  std::vector<SnowSample> samples;
  if (const Status status =
          land.snow(std::array{low, high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}, samples);
      !status)
    return status.error();
  std::ranges::sort(samples, {}, &SnowSample::original_depth);
  return samples[2].original_depth;
}

}  // namespace

Result<std::vector<Screen>> screens_along(Landscape& land, const Segment& line) {
  const int parts = 1 + static_cast<int>(length(line.to - line.from) / search_length);
  const Vec2 step = (line.to - line.from) * (1.0 / parts);
  std::vector<const Feature*> features;
  for (int part = 0; part < parts; ++part) {
    const Box2 box = bounds(Segment{line.from + step * part, line.from + step * (part + 1)});
    if (const Status status = land.features.fetch(box); !status) return status.error();
    for (const Feature* feature : land.features.index().find(box)) features.push_back(feature);
  }
  std::ranges::sort(features, {}, &Feature::id);
  features.erase(std::unique(features.begin(), features.end()), features.end());
  Screens screens(line, land.settings.sight_step);
  for (const Feature* feature : features) {
    const Result<double> cap = cap_of(land, *feature);
    if (!cap) return cap.error();
    screens.add(*feature, *cap);
  }
  return screens.take();
}

}  // namespace dtc::mobility
