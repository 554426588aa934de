#include "tests/support/outline.hpp"

#include <map>
#include <tuple>

namespace dtc::test {
namespace {

using Place = std::tuple<double, double, double>;

Place key(const Vec3& position) {
  return {position.x, position.y, position.z};
}

void check_piece(const Triangle& parent, const Triangle& piece) {
  if (plan_width(piece) <= rounding(piece)) throw Fault(piece.id, "has no area");
  if (signed_area(piece) * signed_area(parent) < 0) throw Fault(piece.id, "is flipped");
  for (const Vertex& vertex : piece.vertices) {
    if (!(length(vertex.uv - interpolated(parent, plan(vertex.position)).uv) <= 1e-6))
      throw Fault(piece.id, "has texture coordinates that are not its parent's");
  }
}

/// From the start to the end of each edge that has no twin.
std::map<Place, Vec3> open_edges(const Triangle& parent, std::span<const Triangle> pieces) {
  std::vector<std::pair<Place, Place>> edges;
  for (const Triangle& piece : pieces) {
    for (std::size_t i = 0; i < 3; ++i)
      edges.emplace_back(key(Segment(piece, i).from), key(Segment(piece, i).to));
  }
  std::ranges::sort(edges);
  if (std::ranges::adjacent_find(edges) != edges.end()) throw Fault(parent.id, "is covered twice");
  std::map<Place, Vec3> open;
  for (const auto& [from, to] : edges) {
    if (std::ranges::binary_search(edges, std::pair{to, from})) continue;
    if (!open.emplace(from, Vec3{std::get<0>(to), std::get<1>(to), std::get<2>(to)}).second)
      throw Fault(parent.id, "has a crack, hole or T-junction inside");
  }
  return open;
}

}  // namespace

// Pieces of one winding, whose open edges go once round the parent, cover each of its points exactly once.
Outline outline_of(const Triangle& parent, std::span<const Triangle> pieces) {
  for (const Triangle& piece : pieces) check_piece(parent, piece);
  std::map<Place, Vec3> open = open_edges(parent, pieces);
  const auto start = std::ranges::find(open, plan(parent.vertices[0].position),
                                       [](const auto& edge) { return plan(edge.second); });
  if (start == open.end()) throw Fault(parent.id, "is not covered at a corner");

  Outline outline;
  Vec3 at = start->second;
  for (std::size_t i = 0; i < 3; ++i) {
    const Segment side(parent, i);
    outline[i].push_back(at);
    while (plan(at) != plan(side.to)) {
      const auto edge = open.extract(key(at));
      if (!edge || side.plan_distance(plan(edge.mapped())) > 16 * rounding(parent) ||
          dot(plan(edge.mapped() - at), plan(side.to - side.from)) <= 0)
        throw Fault(parent.id, "has a crack or hole that reaches its outline");
      at = outline[i].emplace_back(edge.mapped());
    }
  }
  if (!open.empty() || at != outline[0].front())
    throw Fault(parent.id, "has a crack, hole or T-junction inside");
  return outline;
}

}  // namespace dtc::test
