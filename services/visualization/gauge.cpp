#include "services/visualization/gauge.hpp"

namespace dtc {
namespace {

/// An edge of the parent is split in place of a worse post inside, if its error is at least this share.
constexpr float edge_preference = 0.7F;

bool is_overlong(const MeshVertex& from, const MeshVertex& to, double reach) {
  return dot(to.at - from.at, to.at - from.at) > square(reach) && from.change != 0;
}

}  // namespace

bool Gauge::overlong(const FaceState& state) const {
  const auto either_way = [&](std::size_t i, std::size_t j) {
    const MeshVertex& a = state.parent->vertex(state.face[i]);
    const MeshVertex& b = state.parent->vertex(state.face[j]);
    return is_overlong(a, b, mesh_.reach()) || is_overlong(b, a, mesh_.reach());
  };
  return either_way(0, 1) || either_way(1, 2) || either_way(2, 0);
}

Assessment Gauge::plan_fence(const FaceState& state, double highest) const {
  // It may be too large to scan, so its error is only bounded.
  Assessment fence{.error = static_cast<float>(highest + mesh_.field.peak())};
  for (const std::uint32_t first : state.face) {
    for (const std::uint32_t second : state.face) {
      const MeshVertex& from = state.parent->vertex(first);
      const MeshVertex& to = state.parent->vertex(second);
      if (!is_overlong(from, to, mesh_.reach())) continue;
      for (const double share : {0.6, 0.43, 0.77}) {
        fence.worst = from.at + (to.at - from.at) * (share * mesh_.reach() / length(to.at - from.at));
        fence.overlong = !barred(state.parent->barriers, fence.worst);
        if (fence.overlong) return fence;
      }
    }
  }
  return fence;
}

void Gauge::scan_over(const std::array<Vec3, 3>& corners, const Box2& area, const Worst& worst,
                      const auto& scan) {
  const PostBox posts = posts_around(mesh_.grid(), area);
  if (corners[0].z != 0 || corners[1].z != 0 || corners[2].z != 0 ||
      std::max(width(posts), depth(posts)) <= 3 * std::int64_t{tile_side}) {
    scan(posts);
    return;
  }
  // A level triangle may be of any size, and is wrong only where the ground has changed.
  tiles_.clear();
  mesh_.field.find({plan(corners[0]), plan(corners[1]), plan(corners[2])}, tiles_);
  const auto peak = [&](TileIndex tile) { return mesh_.field.tile(tile)->peak; };
  if (!tiles_.empty()) std::iter_swap(tiles_.begin(), std::ranges::max_element(tiles_, {}, peak));
  for (const TileIndex tile : tiles_) {
    const PostBox within = common(posts, posts_of(tile));
    if (peak(tile) > worst.error && !empty(within)) scan(within);
  }
}

Worst Gauge::measure_edge(Vec3 from, Vec3 to, std::span<const Segment> barriers) {
  if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) std::swap(from, to);
  KnownEdge& known = edges_[Hasher().number(from.x + to.y).number(from.y + to.x).value() % edges_.size()];
  if (barriers.empty() && known.version == mesh_.field.version() && known.from == from && known.to == to)
    return known.worst;
  Worst worst{barriers};
  scan_over({from, to, to}, bounds(Segment{plan(from), plan(to)}), worst,
            [&](const PostBox& within) { scan_edge(mesh_.field, from, to, within, worst); });
  if (barriers.empty()) known = {from, to, mesh_.field.version(), worst};
  return worst;
}

Assessment Gauge::measure(const FaceState& state, double max_error) {
  const Parent& parent = *state.parent;
  const MeshVertex& a = parent.vertex(state.face[0]);
  const MeshVertex& b = parent.vertex(state.face[1]);
  const MeshVertex& c = parent.vertex(state.face[2]);
  const Box2 area = bounds(std::array{a.at, b.at, c.at});
  if (dot(area.max - area.min, area.max - area.min) > square(mesh_.reach()) && overlong(state))
    return plan_fence(state, std::max({std::abs(a.change), std::abs(b.change), std::abs(c.change)}));

  const std::array face{with_z(a.at, a.change), with_z(b.at, b.change), with_z(c.at, c.change)};
  Worst inside{parent.barriers};
  scan_over(face, area, inside, [&](const PostBox& within) { scan_face(mesh_.field, face, within, inside); });
  Worst outline;
  const auto add_edge = [&](std::size_t i, std::size_t j) {
    const Worst edge = measure_edge(face[i], face[j], parent.barriers);
    inside.barred_error = std::max(inside.barred_error, edge.barred_error);
    if (edge.error > outline.error) outline = edge;
  };
  if ((a.sides & b.sides) != 0) add_edge(0, 1);
  if ((b.sides & c.sides) != 0) add_edge(1, 2);
  if ((c.sides & a.sides) != 0) add_edge(2, 0);

  constexpr auto unit = static_cast<float>(height_unit);
  const float mendable = std::max(inside.error, outline.error);
  const bool on_outline = outline.error >= inside.error || (outline.error >= edge_preference * inside.error &&
                                                            outline.error * unit > max_error);
  return {std::max(mendable, inside.barred_error) * unit, mendable * unit,
          on_outline ? outline.at : inside.at};
}

}  // namespace dtc
