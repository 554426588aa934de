#include "services/mobility/footprint.hpp"

namespace dtc::mobility {
namespace {

double gap_between(const Segment& one, const Segment& other) {
  const auto parts = [](const Segment& line, const Segment& ends) {
    const Vec2 along = line.to - line.from;
    return cross(along, ends.from - line.from) * cross(along, ends.to - line.from) < 0;
  };
  if (parts(one, other) && parts(other, one)) return 0;
  return std::min({distance(other, one.from), distance(other, one.to), distance(one, other.from),
                   distance(one, other.to)});
}

}  // namespace

void add_crossings(const Segment& line, Vec2 centre, double radius, std::vector<double>& shares) {
  const Vec2 along = line.to - line.from;
  const double squared = dot(along, along);
  if (squared == 0) return;
  const double inside = square(radius) - square(cross(along, centre - line.from)) / squared;
  if (inside <= 0) return;
  const double nearest = dot(centre - line.from, along) / squared;
  const double half = std::sqrt(inside / squared);
  shares.insert(shares.end(), {nearest - half, nearest + half});
}

void add_crossing(const Segment& line, const Segment& side, std::vector<double>& shares) {
  const Vec2 along = line.to - line.from;
  const double a = cross(along, side.from - line.from);
  const double b = cross(along, side.to - line.from);
  if ((a > 0) == (b > 0)) return;
  const Vec2 place = side.from + (side.to - side.from) * (a / (a - b));
  shares.push_back(dot(place - line.from, along) / dot(along, along));
}

Footprint::Footprint(const Feature& feature, const Box2& box) {
  const bool area = feature.form == FeatureForm::area;
  radius_ = area ? 0 : feature.width / 2;
  const Box2 near = padded(box, radius_);
  const Box2 eastward{box.min, {infinity, box.max.y}};
  for (std::size_t ring = 0; ring <= feature.holes.size(); ++ring) {
    const std::vector<Vec2>& points = ring == 0 ? feature.points : feature.holes[ring - 1];
    for (std::size_t i = feature.form == FeatureForm::line ? 1 : 0; i < points.size(); ++i) {
      const Segment side{i == 0 ? points.back() : points[i - 1], points[i]};
      if (overlap(bounds(side), near)) sides_.push_back(side);
      if (area && overlap(bounds(side), eastward)) eastward_.push_back(side);
    }
  }
  if (sides_.empty()) {
    filled_ = encloses(box.min);
    eastward_.clear();
  }
}

Footprint Footprint::of_trunk(const Feature& tree) {
  const double angle = tree.state.fall_direction;
  const double reach = tree.state.destroyed ? tree.height : 0;
  return {{tree.points[0], tree.points[0] + Vec2{std::cos(angle), std::sin(angle)} * reach}, tree.trunk};
}

Segment Footprint::nearest_side(Vec2 place) const {
  if (sides_.empty()) return {place, place};
  return std::ranges::min(sides_, {}, [&](const Segment& side) { return distance(side, place); });
}

bool Footprint::encloses(Vec2 place) const {
  bool inside = filled_;
  for (const Segment& side : eastward_) inside = inside != crosses_east(side, place);
  return inside;
}

bool Footprint::grazes(const Segment& way, double margin) const {
  const Box2 near = padded(bounds(way), radius_ + margin);
  return std::ranges::any_of(sides_, [&](const Segment& side) {
    return overlap(bounds(side), near) && gap_between(side, way) <= radius_ + margin;
  });
}

void Footprint::cut(const Opening& opening) {
  const double radius = opening.width / 2 + radius_;
  std::vector<Segment> kept;
  std::vector<double> shares;
  for (const Segment& side : sides_) {
    if (distance(side, opening.at) >= radius) {
      kept.push_back(side);
      continue;
    }
    shares.clear();
    add_crossings(side, opening.at, radius, shares);
    if (shares.empty()) continue;
    const Vec2 along = side.to - side.from;
    if (shares[0] > 0) kept.push_back({side.from, side.from + along * shares[0]});
    if (shares[1] < 1) kept.push_back({side.from + along * shares[1], side.to});
  }
  sides_ = std::move(kept);
}

}  // namespace dtc::mobility
