#include "services/visualization/seams.hpp"

namespace dtc {
namespace {

/// m from the start of a side.
double along(const Segment& side, Vec2 at) {
  return dot(at - side.from, side.to - side.from) / length(side.to - side.from);
}

/// Calls `visit(side)` for the side or the two sides that a spot lies on.
void for_each_side(const Spot& spot, auto&& visit) {
  visit(spot.index);
  if (spot.is_corner) visit((spot.index + 2) % 3);
}

bool holds(std::span<const Spot> spots, const Parent* parent, bool is_corner, std::uint32_t index) {
  return std::ranges::any_of(spots, [&](const Spot& spot) {
    return spot.parent == parent && spot.is_corner == is_corner && spot.index == index;
  });
}

}  // namespace

Spot corner_spot(Parent& parent, std::uint32_t corner) {
  return {&parent, true, corner % 3, parent.place(corner), parent.corner(corner).position.z};
}

Spot side_spot(Parent& parent, std::uint32_t side, Vec2 near) {
  const Vec3 foot = parent.on_side(side, near).position;
  return {&parent, false, side, plan(foot), foot.z};
}

std::optional<Seams::Overlap> Seams::overlap_of(const Parent& parent, std::uint32_t side, const Parent& other,
                                                std::uint32_t edge) const {
  const Vec3 origin = parent.corner(side).position;
  const Vec3 run = parent.corner(side + 1).position - origin;
  const double size = length(plan(run));
  // The other edge's ends: along the side, left of it, and above it.
  const auto relative = [&](std::uint32_t k) -> Vec3 {
    const Vec3 end = other.corner(k).position - origin;
    const double t = dot(plan(end), plan(run)) / size;
    return {t, cross(plan(run), plan(end)) / size, end.z - run.z * t / size};
  };
  const Vec3 a = relative(edge);
  const Vec3 b = relative(edge + 1);
  const double from = std::max(std::min(a.x, b.x), 0.0);
  const double to = std::min(std::max(a.x, b.x), size);
  if (to - from <= rounding) return std::nullopt;
  const Vec3 first = a + (b - a) * ((from - a.x) / (b.x - a.x));
  const Vec3 last = a + (b - a) * ((to - a.x) / (b.x - a.x));
  const double gap = std::max(std::abs(first.y), std::abs(last.y));
  if (gap > weld_) return std::nullopt;
  const auto just_misses = [&](double t) {
    const double miss = std::min(std::abs(t), std::abs(t - size));
    return miss > rounding && miss <= weld_;
  };
  return Overlap{from, to, b.x < a.x, gap <= rounding && !just_misses(a.x) && !just_misses(b.x),
                 std::max(std::abs(first.z), std::abs(last.z))};
}

void Seams::for_each_along(const Parent& parent, std::uint32_t side, const Segment& way, auto&& visit) {
  const Segment own = parent.side(side);
  const auto [from, to] = std::minmax({along(own, way.from), along(own, way.to)});
  for (Parent* other : near_) {
    for (std::uint32_t edge = 0; edge < 3; ++edge) {
      if (other == &parent && edge == side) continue;
      const std::optional<Overlap> shared = overlap_of(parent, side, *other, edge);
      if (!shared || shared->to < from - 2 * weld_ || shared->from > to + 2 * weld_) continue;
      const Vec2 at = own.from + (own.to - own.from) * (std::max(shared->from, from) / along(own, own.to));
      const Role role = survey_.role(*other, at);
      if (role == Role::structure ? shared->rise <= 2 * weld_
                                  : role == Role::ground && !survey_.twinned(*other, edge, at))
        visit(*other, edge, *shared);
    }
  }
}

void Seams::add(Spot spot, Seam& seam) const {
  if (holds(seam.spots, spot.parent, spot.is_corner, spot.index)) return;
  const Spot& first = seam.spots[0];
  if (length(spot.at - first.at) > 4 * weld_) return;  // Not all that is further has been found.
  // At a T-junction each side gives the height with a rounding error of its own.
  if (!spot.is_corner && spot.at == first.at && std::abs(spot.base - first.base) < rounding)
    spot.base = first.base;
  seam.spots.push_back(spot);
}

void Seams::add_equal(const Spot& spot, Seam& seam) {
  const Segment own = spot.parent->side(spot.index);
  for (Parent* other : near_) {
    for (std::uint32_t k = 0; k < 3; ++k) {
      if (other->place(k) != own.from) continue;
      const bool with = other->place(k + 1) == own.to;
      if (!spot.is_corner && !with && other->place(k + 2) != own.to) continue;
      if (survey_.role(*other, spot.at) != Role::ground) continue;
      add(spot.is_corner ? corner_spot(*other, k)
                         : side_spot(*other, with ? k : (k + 2) % 3, seam.spots[0].at),
          seam);
    }
  }
}

void Seams::add_loose_corners(const Spot& spot, Seam& seam) {
  for (Parent* other : near_) {
    for (std::uint32_t k = 0; k < 3; ++k) {
      if (length(other->place(k) - spot.at) > weld_ || survey_.role(*other, spot.at) != Role::ground)
        continue;
      if (!survey_.twinned(*other, k, spot.at) || !survey_.twinned(*other, (k + 2) % 3, spot.at))
        add(corner_spot(*other, k), seam);
    }
  }
}

bool Seams::add_along(const Spot& spot, std::uint32_t side, Seam& seam) {
  const Spot first = seam.spots[0];
  const double t = along(spot.parent->side(side), spot.at);
  bool exact = true;
  for_each_along(*spot.parent, side, {spot.at, spot.at},
                 [&](Parent& other, std::uint32_t edge, const Overlap& shared) {
                   const double margin = shared.exact ? rounding : weld_;
                   if (other.role != Role::ground || t < shared.from - margin || t > shared.to + margin)
                     return;
                   exact = exact && shared.exact;
                   const auto away = [&](std::uint32_t k) { return length(other.place(k) - spot.at); };
                   const std::uint32_t end = away(edge) < away(edge + 1) ? edge : edge + 1;
                   add(first.is_corner && away(end) <= weld_ ? corner_spot(other, end)
                                                             : side_spot(other, edge, first.at),
                       seam);
                 });
  return exact;
}

void Seams::check_hold(const Spot& spot, std::uint32_t side, Seam& seam) {
  std::vector<Overlap> structures;
  std::vector<Overlap> across;
  for_each_along(*spot.parent, side, {spot.at, spot.at},
                 [&](Parent& other, std::uint32_t, const Overlap& shared) {
                   if (shared.to - shared.from <= 2 * weld_ || shared.rise > 2 * weld_) return;
                   if (other.role == Role::structure) structures.push_back(shared);
                   if (other.role == Role::ground && shared.opposed) across.push_back(shared);
                 });
  const Segment own = spot.parent->side(side);
  const Vec2 direction = (own.to - own.from) * (1 / length(own.to - own.from));
  for (const Overlap& structure : structures) {
    // Where the ground goes on beyond a wall, or a tile beyond its skirt, it stays whole without the hold.
    const auto goes_on = [&](const Overlap& ground) {
      return std::min(ground.to, structure.to) - std::max(ground.from, structure.from) > 2 * weld_;
    };
    if (std::ranges::any_of(across, goes_on)) continue;
    seam.held = true;
    const Segment barrier{own.from + direction * structure.from, own.from + direction * structure.to};
    if (std::ranges::none_of(spot.parent->barriers, [&](const Segment& known) {
          return known.from == barrier.from && known.to == barrier.to;
        }))
      spot.parent->barriers.push_back(barrier);
  }
}

bool Seams::spread(const Spot& seed, Seam& seam) {
  seam.spots.assign(1, seed);
  store_.find(around(seed.at, 6 * weld_), near_);
  bool exact = true;
  for (std::size_t i = 0; i < seam.spots.size(); ++i) {
    const Spot spot = seam.spots[i];
    bool open = false;
    for_each_side(spot, [&](std::uint32_t side) {
      if (survey_.twinned(*spot.parent, side, spot.at)) return;
      open = true;
      exact = add_along(spot, side, seam) && exact;
    });
    if (open && spot.is_corner) add_loose_corners(spot, seam);
    if (i == 0 || open || spot.at != seed.at || spot.is_corner != seed.is_corner) add_equal(spot, seam);
  }
  return exact;
}

void Seams::gather(const Spot& seed, Seam& seam) {
  const bool exact = spread(seed, seam);
  if (!seed.is_corner) {
    double nearest = exact ? resolution : std::max(resolution, 2 * weld_);
    std::optional<Spot> corner;
    for (const Spot& spot : seam.spots) {
      for (const std::uint32_t end : {spot.index, spot.index + 1}) {
        const double away = length(spot.parent->place(end) - seed.at);
        if (away < nearest) std::tie(nearest, corner) = std::pair(away, corner_spot(*spot.parent, end));
      }
    }
    if (corner) spread(*corner, seam);
  }
  seam.held = false;
  for (const Spot& spot : seam.spots) {
    for_each_side(spot, [&](std::uint32_t side) {
      if (!survey_.twinned(*spot.parent, side, spot.at)) check_hold(spot, side, seam);
    });
  }
}

std::optional<Spot> Seams::first_junction(Parent& parent, std::uint32_t side, const Segment& way,
                                          std::span<const Spot> spots, std::array<const MeshSite*, 2> sites) {
  store_.find(padded(bounds(way), 2 * weld_), near_);
  const double size = length(way.to - way.from);
  double nearest = infinity;
  std::optional<Spot> first;
  for_each_along(parent, side, way, [&](Parent& other, std::uint32_t edge, const Overlap& /*shared*/) {
    const bool is_ground = other.role == Role::ground;
    const double margin = is_ground ? rounding : std::max(resolution, 2 * weld_);
    for (const std::uint32_t end : {edge, (edge + 1) % 3}) {
      const Vec2 at = other.place(end);
      const double t = along(way, at);
      if (t <= margin || t >= std::min(size - margin, nearest)) continue;
      if (std::min(length(at - parent.place(side)), length(at - parent.place(side + 1))) <= weld_) continue;
      const MeshSite* site = other.site_at_corner(end);
      if (holds(spots, &other, true, end) || (site && (site == sites[0] || site == sites[1]))) continue;
      nearest = t;
      first = is_ground ? corner_spot(other, end) : side_spot(parent, side, at);
    }
  });
  return first;
}

}  // namespace dtc
