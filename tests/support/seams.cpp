#include "tests/support/seams.hpp"

#include <optional>
#include <tuple>

#include <dtc/view.hpp>

#include "services/base/box_index.hpp"

namespace dtc::test {
namespace {

constexpr double weld = ViewSettings{}.weld;
constexpr double exact = 1e-8;  // m: above the rounding of coordinates at 5,000 km.

bool is_wall(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  const auto [low, high] = std::minmax({a.position.z, b.position.z, c.position.z});
  const Vec3 normal = cross(b.position - a.position, c.position - a.position);
  const bool has_face = length(normal) > 1e-6 * length(b.position - a.position);
  return has_face && high - low > 0.001 && std::abs(normal.z) < length(normal) * std::cos(radians(88));
}

auto ends(const Segment& segment) {
  const std::tuple from{segment.from.x, segment.from.y, segment.from.z};
  const std::tuple to{segment.to.x, segment.to.y, segment.to.z};
  return std::pair{std::min(from, to), std::max(from, to)};
}

Box2 surroundings(const Segment& segment) {
  return padded(joined(around(plan(segment.from), 0), plan(segment.to)), weld);
}

/// The play between two sides that run along each other within the weld.
std::optional<double> play_between(const Segment& a, const Segment& b) {
  const auto [low, high] = std::minmax({a.along(plan(b.from)), a.along(plan(b.to))});
  const std::array stretch{std::max(low, 0.0), std::min(high, a.span())};
  if (stretch[1] - stretch[0] < 4 * weld) return {};
  double gap = 0;
  for (const double distance : stretch) {
    const Vec3 point = a.point(distance);
    gap = std::max(gap, length(point - b.point(b.along(plan(point)))));
  }
  if (gap >= weld) return {};
  for (const Vec3& miss : {a.from - b.from, a.from - b.to, a.to - b.from, a.to - b.to}) {
    if (length(miss) < weld) gap = std::max(gap, length(miss));
  }
  return gap > exact ? weld : 10 * exact;
}

/// The change of height along one side.
struct Profile {
  Segment side;
  std::vector<Vec3> vertices;

  double along(const Vec3& vertex) const { return side.along(plan(vertex)); }
  double change(const Vec3& vertex) const { return vertex.z - side.point(along(vertex)).z; }
  auto first_from(double distance) const {
    return std::ranges::lower_bound(vertices, distance, {},
                                    [&](const Vec3& vertex) { return along(vertex); });
  }
  double change_at(double distance) const {
    const auto next = first_from(distance);
    if (next == vertices.begin()) return change(vertices.front());
    if (next == vertices.end()) return change(vertices.back());
    const Vec3& last = *std::prev(next);
    return std::lerp(change(last), change(*next), (distance - along(last)) / (along(*next) - along(last)));
  }
};

/// Each of the one's vertices must lie on the other, and on one of its vertices unless it is a corner.
void check_follows(TriangleId id, const Profile& one, const Profile& other, double play) {
  for (const Vec3& vertex : one.vertices) {
    const bool corner = &vertex == &one.vertices.front() || &vertex == &one.vertices.back();
    const double at = other.along(vertex);
    const double overhang = std::max(-at, at - other.side.span());
    if (overhang > (corner ? play / 2 : 0)) continue;
    std::vector<double> nearby{other.change_at(at - play), other.change_at(at + play)};
    for (auto each = other.first_from(at - play); each != other.first_from(at + play); ++each)
      nearby.push_back(other.change(*each));
    if (!corner && nearby.size() == 2) throw Fault(id, "has a new T-junction with a neighbour");
    const auto [low, high] = std::ranges::minmax(nearby);
    if (one.change(vertex) < low - 1e-7 || one.change(vertex) > high + 1e-7)
      throw Fault(id, "has a new crack against a neighbour");
  }
}

void check_twins(TriangleId id, const Profile& one, Profile other) {
  if (one.side.from != other.side.from) std::ranges::reverse(other.vertices);
  if (one.vertices.size() != other.vertices.size()) throw Fault(id, "has a new T-junction with its twin");
  if (one.vertices != other.vertices) throw Fault(id, "has a new crack against its twin");
}

}  // namespace

Seams::Seams(const std::map<TriangleId, Triangle>& originals, const std::set<TriangleId>& decks) {
  std::vector<Side> ground;
  std::vector<Side> structures;
  for (const auto& [id, triangle] : originals) {
    const bool structure = decks.contains(id) || is_wall(triangle);
    if (structure || plan_width(triangle) < 1e-6) left_alone_.insert(id);
    if (!structure && left_alone(id)) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const Side side{id, i, {triangle, i}, signed_area(triangle) > 0};
      if (side.segment.span() > 0) (structure ? structures : ground).push_back(side);
    }
  }
  join_loosely(join_twins(std::move(ground)), structures);
}

bool Seams::opposite(const Side& a, const Side& b) {
  const bool same_way = dot(plan(a.segment.to - a.segment.from), plan(b.segment.to - b.segment.from)) > 0;
  return same_way != (a.counter_clockwise == b.counter_clockwise);
}

std::vector<Seams::Side> Seams::join_twins(std::vector<Side> sides) {
  std::ranges::sort(sides, {}, [](const Side& side) { return ends(side.segment); });
  std::vector<Side> open;
  for (auto first = sides.begin(); first != sides.end();) {
    bool closed = false;
    auto next = first + 1;
    for (; next != sides.end() && ends(next->segment) == ends(first->segment); ++next) {
      seams_.push_back({*first, *next, 0});
      closed = closed || opposite(*first, *next);
    }
    if (!closed) open.insert(open.end(), first, next);
    first = next;
  }
  return open;
}

void Seams::join_loosely(const std::vector<Side>& open, const std::vector<Side>& structures) {
  BoxIndex index;
  for (std::size_t i = 0; i < open.size(); ++i) index.insert(surroundings(open[i].segment), i);
  const auto for_each_beside = [&](const Side& side, auto&& visit) {
    std::vector<std::uint64_t> found;
    index.find(surroundings(side.segment), found);
    for (const std::uint64_t i : found) {
      const std::optional<double> play = play_between(side.segment, open[i].segment);
      if (play && open[i].parent != side.parent) visit(i, *play);
    }
  };
  std::vector<bool> goes_on(open.size());
  for (const Side& side : open) {
    for_each_beside(side, [&](std::size_t i, double play) {
      if (side.parent < open[i].parent) seams_.push_back({side, open[i], play});
      if (opposite(side, open[i])) goes_on[i] = true;
    });
  }
  for (const Side& side : structures) {
    for_each_beside(side, [&](std::size_t i, double play) {
      if (goes_on[i]) return;
      seams_.push_back({side, open[i], play});
      held_.insert(held_.end(), {side.segment, open[i].segment});
    });
  }
}

bool Seams::held(Vec2 at) const {
  return std::ranges::any_of(held_, [&](const Segment& edge) { return edge.plan_distance(at) <= 3 * weld; });
}

void Seams::check(const std::map<TriangleId, Outline>& outlines) const {
  const auto profile = [&](const Side& side) -> Profile {
    const auto outline = outlines.find(side.parent);
    if (outline == outlines.end()) return {side.segment, {side.segment.from, side.segment.to}};
    return {side.segment, outline->second[side.index]};
  };
  for (const auto& [first, second, play] : seams_) {
    if (!outlines.contains(first.parent) && !outlines.contains(second.parent)) continue;
    if (play == 0) {
      check_twins(first.parent, profile(first), profile(second));
    } else {
      check_follows(first.parent, profile(first), profile(second), play);
      check_follows(second.parent, profile(second), profile(first), play);
    }
  }
}

}  // namespace dtc::test
