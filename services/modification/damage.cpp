#include "services/modification/damage.hpp"

#include "services/base/outline.hpp"
#include "services/base/text.hpp"

namespace dtc {
namespace {

constexpr double wall_thickness = 0.3;  // m, of a building.
/// m. A breach is open from the ground up, so a hole that starts higher than this is not one.
constexpr double highest_sill = 1;

void add_breach(FeatureState& state, const Opening& breach) {
  const auto holds_it = [&](const Opening& other) {
    return other.height >= breach.height && length(other.at - breach.at) <= (other.width - breach.width) / 2;
  };
  if (std::min(breach.width, breach.height) >= 0.01 && state.breaches.size() < max_feature_openings &&
      std::ranges::none_of(state.breaches, holds_it))
    state.breaches.push_back(breach);
}

void fell(FeatureState& state, Vec2 towards) {
  state.destroyed = true;
  state.fall_direction = std::atan2(towards.y, towards.x);
}

// Blasts.

/// m within which half or more of a brick house's outer walls come down: Jarrett's category B.
double ruin_range(double tnt) {
  return 5.6 * std::cbrt(tnt) / std::pow(1 + square(3175 / tnt), 1.0 / 6);
}

/// The same, for what is thinner or thicker than such a wall.
double ruin_range(const Feature& feature, double tnt) {
  double thickness = wall_thickness;
  switch (feature.kind) {
    case FeatureKind::road:
    case FeatureKind::water:
      return 0;
    case FeatureKind::building:
      break;
    case FeatureKind::tree:
    case FeatureKind::wood:
      if (tnt < square(100 * feature.trunk) / 560) return 0;  // The charge that cuts it in contact.
      thickness = feature.trunk;
      break;
    case FeatureKind::obstacle:
      thickness =
          feature.form == FeatureForm::area ? std::max(feature.height, wall_thickness) : feature.width;
      break;
  }
  return ruin_range(tnt) * std::min(std::sqrt(wall_thickness / thickness), 2.0);
}

std::optional<FeatureState> state_after(const Explosion& blast, const Feature& feature) {
  const double distance = distance_to(feature, blast.at);
  const double gap = blast.height - std::clamp(blast.height, 0.0, feature.height);
  if (blast.tnt <= 0 || std::hypot(distance, gap) > blast_reach * std::cbrt(blast.tnt)) return std::nullopt;
  FeatureState state = feature.state;
  const double range = ruin_range(feature, blast.tnt);
  if (range <= std::abs(gap)) return state;
  const double radius = std::sqrt(square(range) - square(gap));
  if (feature.kind == FeatureKind::tree) {
    const Vec2 away = feature.points[0] - blast.at;
    if (length(away) <= radius + feature.trunk / 2) fell(state, away);
    return state;
  }
  const double half_width = feature.form == FeatureForm::area ? 0 : feature.width / 2;
  const auto is_within = [&](Vec2 point) {
    return std::hypot(length(point - blast.at) + half_width, blast.height) <= range;
  };
  if (std::ranges::all_of(feature.points, is_within)) {
    state.destroyed = true;
  } else if (feature.kind == FeatureKind::wood) {
    if (distance < radius) add_breach(state, {blast.at, 2 * radius, feature.height});
  } else if (distance_to_outline(feature, blast.at) + half_width < radius &&
             feature.form != FeatureForm::point && blast.height - range <= highest_sill) {
    add_breach(state, {blast.at, 2 * radius, std::min(feature.height, std::max(blast.height, 0.0) + range)});
  }
  return state;
}

// Hulls.

class Body {
 public:
  explicit Body(const RammingHull& hull) : hull_(hull), ahead_(hull.travel * (1 / length(hull.travel))) {}

  double thickest_trunk() const { return 0.3 * std::pow(hull_.mass / 58'000, 2.0 / 3); }
  double thickest_wall() const { return hull_.mass / 60'000; }

  bool touches(Vec2 place, double radius) const {
    const Vec2 own = to_own(place);
    return std::hypot(std::max(std::abs(own.x) - hull_.length / 2, 0.0),
                      std::max(std::abs(own.y) - hull_.width / 2, 0.0)) <= radius;
  }

  /// For each wall that it meets where that is not open, the breach that would let it through.
  std::vector<Opening> meetings(const Feature& feature) const {
    std::vector<Opening> found;
    const double margin = feature.form == FeatureForm::line ? feature.width / 2 : 0;
    for_each_edge(feature, [&](Vec2 from, Vec2 to) {
      if (!clip(from, to, margin)) return;
      const int steps = static_cast<int>(std::ceil(length(to - from) / 0.25)) + 1;
      std::optional<std::pair<Vec2, Vec2>> shut;
      for (int i = 0; i <= steps; ++i) {
        const Vec2 at = from + (to - from) * (static_cast<double>(i) / steps);
        if (!is_open(feature, at, -margin)) shut = {shut ? shut->first : at, at};
      }
      if (!shut) return;
      const double width = std::max(length(shut->second - shut->first), hull_.width) + 2 * margin + 0.5;
      found.push_back(
          {(shut->first + shut->second) * 0.5, width, std::min(hull_.height + 0.5, feature.height)});
    });
    return found;
  }

  /// The clearings that it needs, where its centre line is among trees.
  std::vector<Opening> lane(const Feature& wood) const {
    std::vector<Opening> found;
    const double spacing = 0.55 * hull_.width;
    const int steps = static_cast<int>(std::min(hull_.length / spacing, 100.0));
    for (int i = 0; i <= steps; ++i) {
      const Vec2 at = hull_.at + ahead_ * (hull_.length / 2 - i * spacing);
      if (distance_to(wood, at) == 0 && !is_open(wood, at, 0.15 * hull_.width))
        found.push_back({at, 1.4 * hull_.width, wood.height});
    }
    return found;
  }

 private:
  Vec2 to_own(Vec2 place) const { return {dot(place - hull_.at, ahead_), cross(ahead_, place - hull_.at)}; }

  /// Whether a place is so far within an opening that is high enough.
  bool is_open(const Feature& feature, Vec2 at, double inset) const {
    const auto holds_it = [&](const Opening& opening) {
      return opening.height >= std::min(hull_.height, feature.height) &&
             length(opening.at - at) + inset <= opening.width / 2;
    };
    return std::ranges::any_of(feature.entrances, holds_it) ||
           std::ranges::any_of(feature.state.breaches, holds_it);
  }

  /// Cuts a piece down to what is within the margin of the hull. False if nothing is.
  bool clip(Vec2& from, Vec2& to, double margin) const {
    const Vec2 start = to_own(from);
    const Vec2 along = to_own(to) - start;
    double first = 0;
    double last = 1;
    const auto keep_within = [&](double at, double step, double half) {
      if (step == 0) {
        if (std::abs(at) > half) last = -1;
        return;
      }
      const auto [enters, leaves] = std::minmax({(-half - at) / step, (half - at) / step});
      first = std::max(first, enters);
      last = std::min(last, leaves);
    };
    keep_within(start.x, along.x, hull_.length / 2 + margin);
    keep_within(start.y, along.y, hull_.width / 2 + margin);
    if (first > last) return false;
    const Vec2 whole = to - from;
    to = from + whole * last;
    from = from + whole * first;
    return true;
  }

  const RammingHull& hull_;
  Vec2 ahead_;
};

/// What a hull has run into.
struct Collision {
  bool gives_way = false;
  std::vector<Opening> breaches;  ///< Without any, it goes down whole.
};

std::optional<Collision> collide(const RammingHull& hull, const Feature& feature) {
  if (feature.state.destroyed || feature.height <= hull.clearance) return std::nullopt;
  const Body body(hull);
  const auto at_once = [](bool touches, bool gives_way) {
    return touches ? std::optional(Collision{gives_way}) : std::nullopt;
  };
  const auto through = [](std::vector<Opening> breaches, bool gives_way) {
    return breaches.empty() ? std::nullopt : std::optional(Collision{gives_way, std::move(breaches)});
  };
  const bool bends = feature.trunk <= body.thickest_trunk();
  switch (feature.kind) {
    case FeatureKind::tree:
      return at_once(body.touches(feature.points[0], feature.trunk / 2), bends);
    case FeatureKind::wood:
      return through(body.lane(feature), bends);
    case FeatureKind::building:
      return through(body.meetings(feature), wall_thickness <= body.thickest_wall());
    case FeatureKind::obstacle: {
      const bool breaks = feature.form != FeatureForm::area && feature.width <= body.thickest_wall();
      if (feature.form != FeatureForm::point) return through(body.meetings(feature), breaks);
      return at_once(body.touches(feature.points[0], feature.width / 2), breaks);
    }
    case FeatureKind::road:
    case FeatureKind::water:
      break;
  }
  return std::nullopt;
}

std::optional<FeatureState> state_after(const RammingHull& hull, const Feature& feature) {
  const std::optional<Collision> collision = collide(hull, feature);
  if (!collision) return std::nullopt;
  FeatureState state = feature.state;
  if (!collision->gives_way) return state;
  for (const Opening& breach : collision->breaches) add_breach(state, breach);
  if (feature.form == FeatureForm::point) fell(state, hull.travel);
  return state;
}

}  // namespace

Status validate(const RammingHull& hull) {
  constexpr double farthest = 1e10;
  return first_failure({check_range("a hull's x", hull.at.x, -farthest, farthest),
                        check_range("a hull's y", hull.at.y, -farthest, farthest),
                        check_range("the length of a hull's travel", length(hull.travel), 1e-9, 1e9),
                        check_range("a hull's length", hull.length, 0.1, 100),
                        check_range("a hull's width", hull.width, 0.1, 100),
                        check_range("a hull's height", hull.height, 0.1, 100),
                        check_range("a hull's clearance", hull.clearance, 0, hull.height),
                        check_range("a hull's mass", hull.mass, 0.1, 1e8)});
}

Box2 reach_of(const Impact& impact) {
  if (impact.kind == Impact::Kind::blast)
    return around(impact.explosion.at, blast_reach * std::cbrt(impact.explosion.tnt));
  return around(impact.hull.at, std::hypot(impact.hull.length, impact.hull.width) / 2);
}

std::optional<FeatureState> state_after(const Impact& impact, const Feature& feature) {
  if (feature.state.destroyed) return std::nullopt;
  return impact.kind == Impact::Kind::blast ? state_after(impact.explosion, feature)
                                            : state_after(impact.hull, feature);
}

bool stops(const Feature& feature, const RammingHull& hull) {
  const bool can_weave =
      feature.kind == FeatureKind::wood && feature.trunk_spacing - feature.trunk >= hull.width;
  return !can_weave && collide(hull, feature);
}

}  // namespace dtc
