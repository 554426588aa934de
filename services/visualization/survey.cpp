#include "services/visualization/survey.hpp"

#include "services/ground/layers.hpp"

namespace dtc {
namespace {

/// What the shape alone says.
Role role_by_shape(const Triangle& triangle) {
  constexpr double wall_cosine = 0.035;  // 88 degrees.
  constexpr double least_wall = 1e-3;    // m across. What is thinner is a sliver, tilted by rounding.
  const auto& [a, b, c] = triangle.vertices;
  const double size = std::max(
      {length(b.position - a.position), length(c.position - b.position), length(a.position - c.position)});
  const Vec3 area = area_vector(triangle);
  if (std::abs(area.z) < wall_cosine * length(area) && length(area) > least_wall * size)
    return Role::structure;
  return std::abs(area.z) > 10 * rounding * size ? Role::ground : Role::void_of_area;
}

Vec2 nearest_in(const Parent& parent, Vec2 at) {
  if (std::min({parent.inside_by(0, at), parent.inside_by(1, at), parent.inside_by(2, at)}) >= 0) return at;
  const auto away = [&](std::uint32_t side) { return distance(parent.side(side), at); };
  return nearest_on(parent.side(std::ranges::min({0U, 1U, 2U}, {}, away)), at);
}

/// A place inside the parent, near the given one.
Vec2 inside_near(const Parent& parent, Vec2 at, Vec2 centre, double inset) {
  at = nearest_in(parent, at);
  return at + (centre - at) * (inset / std::max(length(centre - at), inset));
}

}  // namespace

std::optional<double> Survey::clearance(const Parent& parent, Vec2 at) {
  // The place itself may fall into a gap between unwelded triangles.
  const double gap = weld_ + rounding;
  store_.find(around(at, gap), stacked_);
  std::vector<Layer> layers;
  for (const Parent* other : stacked_) {
    if (other == &parent || role_by_shape(other->source()) != Role::ground) continue;
    const Vec2 place = nearest_in(*other, at);
    if (length(place - at) <= gap) layers.push_back({other->on_plane(place).position.z, &other->source()});
  }
  if (layers.empty()) return std::nullopt;
  layers.push_back({parent.on_plane(at).position.z, &parent.source()});
  return std::abs(layers.back().height - floor_of(layers));
}

Role Survey::classify(const Parent& parent, Vec2 at) {
  if (const Role role = role_by_shape(parent.source()); role != Role::ground) return role;
  // A cell that cannot be loaded now only leaves the answer "ground".
  const Vec2 centre = plan(centre_of(parent.source()));
  const Vec2 near = inside_near(parent, at, centre, 5 * grid_.spacing);
  if (!store_.knows(centre)) store_.load(Box2{near, near});
  const std::optional<double> here = clearance(parent, near);
  if (!here && (near == centre || !clearance(parent, centre))) return Role::ground;
  // A ramp is a deck even where it starts.
  const auto is_clear = [&](Vec2 place) {
    return store_.load(Box2{place, place}) && clearance(parent, place) > deck_clearance;
  };
  const auto by_corner = [&](std::uint32_t k) { return parent.place(k) + (centre - parent.place(k)) * 0.1; };
  const bool is_deck =
      here > deck_clearance ||
      std::ranges::any_of(std::array{centre, by_corner(0), by_corner(1), by_corner(2)}, is_clear);
  return is_deck ? Role::structure : Role::ground;
}

bool Survey::twinned(Parent& parent, std::uint32_t side, Vec2 at) {
  if (parent.twinned[side]) return *parent.twinned[side];
  const Vec3& from = parent.corner(side).position;
  const Vec3& to = parent.corner(side + 1).position;
  store_.find({plan(from), plan(from)}, beside_);
  for (Parent* other : beside_) {
    for (std::uint32_t k = 0; k < 3; ++k) {
      if (other->corner(k).position != to || other->corner(k + 1).position != from) continue;
      if (role(*other, at) != Role::ground) continue;
      other->twinned[k] = true;
      return *(parent.twinned[side] = true);
    }
  }
  return *(parent.twinned[side] = false);
}

}  // namespace dtc
