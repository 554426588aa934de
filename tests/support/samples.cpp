#include "tests/support/samples.hpp"

#include <optional>

namespace dtc::test {
namespace {

/// Where an edge has this value of x or y.
std::optional<Vec3> crossing(const Segment& edge, double Vec3::* axis, double value) {
  const double share = (value - edge.from.*axis) / (edge.to.*axis - edge.from.*axis);
  if (!(share >= 0 && share <= 1)) return {};
  return edge.from + (edge.to - edge.from) * share;
}

bool on_outline(const Triangle& parent, const Segment& edge) {
  return std::ranges::any_of(std::array{0U, 1U, 2U}, [&](std::size_t i) {
    const Segment side(parent, i);
    return std::max(side.plan_distance(plan(edge.from)), side.plan_distance(plan(edge.to))) <=
           16 * rounding(parent);
  });
}

void sample_row(const Grid& grid, const PostBox& box, std::int32_t row, const Triangle& piece,
                const std::function<void(const Vec3&)>& visit) {
  Vec3 west{infinity};
  Vec3 east{-infinity};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::optional<Vec3> end = crossing({piece, i}, &Vec3::y, row * grid.spacing);
    if (end && end->x < west.x) west = *end;
    if (end && end->x > east.x) east = *end;
  }
  const double margin = 4 * rounding(piece);
  const std::int32_t last = std::min(box.max.x, floor_index((east.x + margin) / grid.spacing));
  for (std::int32_t x = std::max(box.min.x, ceil_index((west.x - margin) / grid.spacing)); x <= last; ++x) {
    const Vec2 at = place_of(grid, {x, row});
    const double share = east.x > west.x ? std::clamp((at.x - west.x) / (east.x - west.x), 0.0, 1.0) : 0;
    visit(with_z(at, west.z + share * (east.z - west.z)));
  }
}

}  // namespace

void for_each_sample(const Grid& grid, const PostBox& posts, const Triangle& parent, Triangle piece,
                     const std::function<void(const Vec3&)>& visit) {
  const PostBox box = common(posts, posts_around(grid, bounds(piece)));
  if (empty(box)) return;
  for (Vertex& vertex : piece.vertices) vertex.position.z = lift(parent, vertex.position);
  for (std::int32_t row = box.min.y; row <= box.max.y; ++row) sample_row(grid, box, row, piece, visit);

  for (std::size_t i = 0; i < 3; ++i) {
    const Segment edge(piece, i);
    if (!on_outline(parent, edge)) continue;
    const auto sample_lines = [&](double Vec3::* axis, std::int32_t first, std::int32_t last) {
      // An edge that runs along a line crosses it only by rounding.
      if (std::abs(edge.to.*axis - edge.from.*axis) < 1e-6) return;
      for (std::int32_t line = first; line <= last; ++line) {
        const std::optional<Vec3> at = crossing(edge, axis, line * grid.spacing);
        if (at && overlap(padded(area_of(grid, posts), 1e-6), around(plan(*at), 0))) visit(*at);
      }
    };
    sample_lines(&Vec3::x, box.min.x, box.max.x);
    sample_lines(&Vec3::y, box.min.y, box.max.y);
  }
}

}  // namespace dtc::test
