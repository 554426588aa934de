#include "services/visualization/simple_mesher.hpp"

#include <optional>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "services/base/vector_math.hpp"
#include "services/visualization/face.hpp"

namespace dtc {
namespace {

/// Places within this many m of a line are on it.
constexpr double on_line = 2e-8;

using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// How far a place is to the left of a line.
double offset(Vec2 from, Vec2 to, Vec2 place) {
  return cross(to - from, place - from) / length(to - from);
}

/// A triangle's least height; negative if it runs clockwise.
double thickness(Vec2 a, Vec2 b, Vec2 c) {
  return cross(b - a, c - a) / std::max({length(b - a), length(c - b), length(a - c)});
}

/// Whether the angles opposite the edge from a to b, at c and d, add up to clearly more than two right
/// angles.
bool not_delaunay(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto angle = [](Vec2 u, Vec2 v) { return std::atan2(cross(u, v), dot(sheared(u), sheared(v))); };
  return angle(a - c, b - c) + angle(b - d, a - d) > std::numbers::pi + 1e-9;
}

/// A place that a triangle and a box have in common, if any.
std::optional<Vec2> common_place(const std::array<Vec2, 3>& triangle, const Box2& box) {
  std::vector<Vec2> polygon{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  for (std::size_t side = 0; side < 3; ++side) {
    const auto inside = [&](Vec2 place) { return offset(triangle[side], triangle[(side + 1) % 3], place); };
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 a = polygon[i];
      const Vec2 b = polygon[(i + 1) % polygon.size()];
      if (inside(a) >= 0) kept.push_back(a);
      if ((inside(a) >= 0) != (inside(b) >= 0))
        kept.push_back(a + (b - a) * (inside(a) / (inside(a) - inside(b))));
    }
    polygon = std::move(kept);
  }
  if (polygon.empty()) return std::nullopt;
  Vec2 sum;
  for (const Vec2 place : polygon) sum = sum + (place - polygon[0]);
  return polygon[0] + sum * (1 / static_cast<double>(polygon.size()));
}

class SimpleMesher final : public Mesher {
 public:
  explicit SimpleMesher(const std::array<Vec2, 3>& corners) {
    for (std::uint32_t i = 0; i < 3; ++i) place(i, corners[i]);
    FaceChange first;
    add({0, 1, 2}, first);
  }

  void insert(std::uint32_t vertex, Vec2 at, const Face& nearby, FaceChange& change) override {
    const Face face = locate(at, nearby);
    place(vertex, at);
    // If it lies on an edge, the face beyond goes too.
    std::vector<Edge> rim;
    drop(face, change);
    for (const auto& [a, b] : edges(face)) {
      const std::optional<std::uint32_t> beyond = apex(b, a);
      if (beyond && offset(places_[a], places_[b], at) <= on_line) {
        drop({b, a, *beyond}, change);
        rim.insert(rim.end(), {{a, *beyond}, {*beyond, b}});
      } else {
        rim.emplace_back(a, b);
      }
    }
    fan(vertex, rim, change);
  }

  void split(std::uint32_t vertex, Vec2 at, std::uint32_t from, std::uint32_t to,
             FaceChange& change) override {
    const std::uint32_t opposite = apex(from, to).value();
    place(vertex, at);
    drop({from, to, opposite}, change);
    fan(vertex, {{to, opposite}, {opposite, from}}, change);
  }

  void remove(std::uint32_t vertex, FaceChange& change) override {
    // Clockwise as far as the outline, or once round; then counter-clockwise, taking the faces away.
    std::uint32_t first = next_to_[vertex];
    for (auto before = apex(first, vertex); before && *before != next_to_[vertex];
         before = apex(first, vertex))
      first = *before;
    std::vector<std::uint32_t> hole{first};
    while (const std::optional<std::uint32_t> next = apex(vertex, hole.back())) {
      drop({vertex, hole.back(), *next}, change);
      if (*next != first) hole.push_back(*next);
    }
    std::vector<Edge> suspects;
    while (hole.size() >= 3) {
      const std::size_t ear = best_ear(hole);
      const Face face{hole[(ear + hole.size() - 1) % hole.size()], hole[ear], hole[(ear + 1) % hole.size()]};
      add(face, change);
      suspects.emplace_back(face[2], face[0]);
      hole.erase(hole.begin() + static_cast<std::ptrdiff_t>(ear));
    }
    flip(std::move(suspects), change);
  }

  void find(const Box2& area, std::vector<Face>& faces) override {
    const Box2 box = padded(area, 1e-6);
    const std::optional<Vec2> start = common_place(corners({0, 1, 2}), box);
    if (!start) return;
    recent_ = locate(*start, recent_);
    std::set<Face> seen{lowest_first(recent_)};
    faces.push_back(recent_);
    for (std::size_t i = faces.size() - 1; i < faces.size(); ++i) {
      for (const auto& [a, b] : edges(faces[i])) {
        const std::optional<std::uint32_t> beyond = apex(b, a);
        if (!beyond || !seen.insert(lowest_first({b, a, *beyond})).second) continue;
        if (touches(corners({b, a, *beyond}), box)) faces.push_back({b, a, *beyond});
      }
    }
  }

 private:
  static std::array<Edge, 3> edges(const Face& face) {
    return {{{face[0], face[1]}, {face[1], face[2]}, {face[2], face[0]}}};
  }
  static std::uint64_t key(std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32U | to; }
  std::array<Vec2, 3> corners(const Face& face) const {
    return {places_[face[0]], places_[face[1]], places_[face[2]]};
  }

  /// The third vertex of the face on the left of an edge.
  std::optional<std::uint32_t> apex(std::uint32_t from, std::uint32_t to) const {
    const auto found = apexes_.find(key(from, to));
    return found == apexes_.end() ? std::nullopt : std::optional(found->second);
  }

  void place(std::uint32_t vertex, Vec2 at) {
    if (vertex >= places_.size()) {
      places_.resize(vertex + 1);
      next_to_.resize(vertex + 1);
    }
    places_[vertex] = at;
  }

  void add(const Face& face, FaceChange& change) {
    for (std::size_t i = 0; i < 3; ++i) {
      apexes_[key(face[i], face[(i + 1) % 3])] = face[(i + 2) % 3];
      next_to_[face[i]] = face[(i + 1) % 3];
    }
    change.added.push_back(recent_ = lowest_first(face));
  }

  void drop(const Face& face, FaceChange& change) {
    for (const auto& [a, b] : edges(face)) apexes_.erase(key(a, b));
    if (std::erase(change.added, lowest_first(face)) == 0) change.removed.push_back(face);
  }

  /// Walks from a face towards a place, each time across the edge that the place is furthest beyond.
  Face locate(Vec2 at, Face face) const {
    for (std::size_t steps = 0; steps < apexes_.size(); ++steps) {
      std::optional<Face> next;
      double furthest = -on_line;
      for (const auto& [a, b] : edges(face)) {
        const double distance = offset(places_[a], places_[b], at);
        const std::optional<std::uint32_t> beyond = distance < furthest ? apex(b, a) : std::nullopt;
        if (beyond) std::tie(next, furthest) = std::pair(Face{b, a, *beyond}, distance);
      }
      if (!next) return face;
      face = *next;
    }
    throw std::logic_error("a walk through the mesh went in circles");
  }

  void fan(std::uint32_t vertex, std::vector<Edge> rim, FaceChange& change) {
    for (const auto& [a, b] : rim) add({a, b, vertex}, change);
    flip(std::move(rim), change);
  }

  void flip(std::vector<Edge> suspects, FaceChange& change) {
    while (!suspects.empty()) {
      const auto [a, b] = suspects.back();
      suspects.pop_back();
      const std::optional<std::uint32_t> c = apex(a, b);
      const std::optional<std::uint32_t> d = apex(b, a);
      if (!c || !d || !not_delaunay(places_[a], places_[b], places_[*c], places_[*d])) continue;
      if (std::min(thickness(places_[a], places_[*d], places_[*c]),
                   thickness(places_[b], places_[*c], places_[*d])) <= on_line)
        continue;
      drop({a, b, *c}, change);
      drop({b, a, *d}, change);
      add({a, *d, *c}, change);
      add({b, *c, *d}, change);
      suspects.insert(suspects.end(), {{a, *d}, {*d, b}, {b, *c}, {*c, a}});
    }
  }

  /// The corner of a hole that gives the thickest triangle with no other vertex on it.
  std::size_t best_ear(const std::vector<std::uint32_t>& hole) const {
    std::optional<std::size_t> best;
    double thickest = 0;
    for (std::size_t i = 0; i < hole.size(); ++i) {
      const Face ear{hole[(i + hole.size() - 1) % hole.size()], hole[i], hole[(i + 1) % hole.size()]};
      const std::array<Vec2, 3> at = corners(ear);
      const auto in_the_way = [&](std::uint32_t other) {
        const Vec2 p = places_[other];
        return std::ranges::count(ear, other) == 0 &&
               std::min({offset(at[0], at[1], p), offset(at[1], at[2], p), offset(at[2], at[0], p)}) >=
                   -on_line;
      };
      const double own = thickness(at[0], at[1], at[2]);
      if (own > thickest && std::ranges::none_of(hole, in_the_way))
        std::tie(best, thickest) = std::pair(i, own);
    }
    if (!best) throw std::logic_error("a hole in the mesh has no ear");
    return *best;
  }

  std::vector<Vec2> places_;
  std::vector<std::uint32_t> next_to_;  // For each vertex, the end of an edge that has a face on its left.
  std::unordered_map<std::uint64_t, std::uint32_t> apexes_;
  Face recent_{};  // Where the next search starts.
};

}  // namespace

Triangulate simple_triangulate() {
  return Triangulate([](const std::array<Vec2, 3>& corners, std::unique_ptr<Mesher>& mesher) {
    mesher = std::make_unique<SimpleMesher>(corners);
  });
}

}  // namespace dtc
