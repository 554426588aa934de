#include "services/visualization/planner.hpp"

namespace dtc {
namespace {

using Kind = Remedy::Kind;

/// A place within this many m of its parent's outline is moved onto it, or it would make a sliver.
constexpr double outline_margin = 1e-3;

/// The site that a spot has already, or is too near.
MeshSite* site_at(const Spot& spot) {
  const Parent& parent = *spot.parent;
  if (spot.is_corner || !parent.started())
    return spot.is_corner ? parent.site_at_corner(spot.index) : nullptr;
  if (const auto here = parent.vertex_on(spot.index, spot.at)) return parent.vertex(*here).site;
  const auto [before, after] = parent.neighbours(spot.index, spot.at);
  for (const std::uint32_t number : {before, after}) {
    if (length(parent.vertex(number).at - spot.at) < resolution / 2) return parent.vertex(number).site;
  }
  return nullptr;
}

}  // namespace

const Remedy& Planner::meet(const FaceState& state, Vec2 at) {
  Parent& parent = *state.parent;
  plan_.kind = Kind::impossible;
  const std::array inside{parent.inside_by(0, at), parent.inside_by(1, at), parent.inside_by(2, at)};
  const auto side = static_cast<std::uint32_t>(std::ranges::min_element(inside) - inside.begin());
  for (const std::uint32_t number : state.face) {
    const MeshVertex& vertex = parent.vertex(number);
    if (dot(vertex.at - at, vertex.at - at) >= square(resolution)) continue;
    if (vertex.sides == 0) return plan_;
    // Across a sliver, a vertex may be this near and yet on another side.
    if ((vertex.sides >> side & 1U) != 0) return raise(parent, number);
  }
  if (inside[side] < outline_margin) {
    plan_spot(side_spot(parent, side, at));
    if (plan_.kind != Kind::impossible || inside[side] < resolution) return plan_;
  }
  plan_.kind = Kind::inside;
  plan_.at = at;
  plan_.change = mesh_.field.at(at);
  plan_.cost = 2;
  return plan_;
}

const Remedy& Planner::raise(Parent& parent, std::uint32_t number) {
  if (MeshSite* site = parent.vertex(number).site) {
    plan_site(*site);
  } else {
    plan_spot(corner_spot(parent, number));
  }
  return plan_;
}

bool Planner::has_room() const {
  return std::ranges::all_of(plan_.seam.spots, [](const Spot& spot) {
    if (site_at(spot)) return false;
    // Near the tip of a sliver, rounding could put a vertex beyond another side.
    return spot.is_corner || std::min(spot.parent->inside_by((spot.index + 1) % 3, spot.at),
                                      spot.parent->inside_by((spot.index + 2) % 3, spot.at)) > rounding / 2;
  });
}

void Planner::plan_spot(const Spot& seed) {
  plan_.kind = Kind::waiting;
  if (!mesh_.store.load(Box2{seed.at, seed.at})) return;
  MeshSite* site = site_at(seed);
  if (!site) {
    mesh_.seams.gather(seed, plan_.seam);
    site = site_at(plan_.seam.spots[0]);
  }
  if (site) {
    plan_site(*site);
    return;
  }
  plan_.kind = Kind::impossible;
  plan_.at = plan_.seam.spots[0].at;
  plan_.change = mesh_.field.at(plan_.at);
  plan_.cost = cost_of(plan_.seam);
  if (plan_.seam.held || !has_room()) return;
  if (plan_.change == 0 ? plan_.cost > 0 : clear_to_displace(nullptr)) plan_.kind = Kind::seam;
}

void Planner::plan_site(MeshSite& site) {
  plan_.kind = Kind::impossible;
  plan_.at = site.at;
  plan_.change = mesh_.field.at(site.at);
  plan_.cost = 0;
  plan_.site = &site;
  if (site.held || plan_.change == site.change) return;
  plan_.seam.spots.clear();
  for (const MeshSite::Member& member : site.members) {
    const MeshVertex& vertex = member.vertex();
    plan_.seam.spots.push_back(
        {member.parent, member.is_corner(), member.is_corner() ? member.number : side_of(vertex), vertex.at});
  }
  if (site.change == 0 && !mesh_.store.load(Box2{site.at, site.at})) {
    plan_.kind = Kind::waiting;
  } else if (site.change != 0 || clear_to_displace(&site)) {
    plan_.kind = Kind::move;
  }
}

bool Planner::clear_to_displace(const MeshSite* site) {
  // By index and by value, because a preparation replaces the spots.
  for (std::size_t i = 0; i < plan_.seam.spots.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const Spot spot = plan_.seam.spots[i];
    const Parent& parent = *spot.parent;
    const std::uint32_t behind = spot.is_corner ? (spot.index + 2) % 3 : spot.index;
    if (!clear_towards(spot, spot.index, parent.neighbours(spot.index, spot.at).second, site) ||
        !clear_towards(spot, behind, parent.neighbours(behind, spot.at).first, site))
      return false;
  }
  return true;
}

bool Planner::clear_towards(const Spot& spot, std::uint32_t side, std::uint32_t next, const MeshSite* site) {
  Parent& parent = *spot.parent;
  if (mesh_.survey.twinned(parent, side, spot.at)) return true;
  const MeshSite* beyond = parent.started() ? parent.vertex(next).site : nullptr;
  if (beyond && beyond->change != 0) return true;
  Segment way{spot.at, next < 3 ? parent.place(next) : parent.vertex(next).at};
  const double size = length(way.to - way.from);
  if (size > mesh_.reach()) way.to = way.from + (way.to - way.from) * (0.6 * mesh_.reach() / size);
  if (!mesh_.store.load(bounds(way))) {
    plan_.kind = Kind::waiting;
    return false;
  }
  std::optional<Spot> first = mesh_.seams.first_junction(parent, side, way, plan_.seam.spots, {site, beyond});
  if (!first && size > mesh_.reach()) first = side_spot(parent, side, way.to);
  if (first) plan_preparation(*first);
  return !first;
}

/// It only adds an undisplaced vertex, which the wanted one needs beside it.
void Planner::plan_preparation(const Spot& seed) {
  mesh_.seams.gather(seed, plan_.seam);
  plan_.at = plan_.seam.spots[0].at;
  plan_.change = 0;
  plan_.cost = cost_of(plan_.seam);
  plan_.kind = plan_.cost > 0 && has_room() ? Kind::seam : Kind::impossible;
}

bool Planner::removable(const MeshSite& site) {
  if (site.is_inside()) return true;
  const bool has_corner = std::ranges::any_of(site.members, &MeshSite::Member::is_corner);
  if (has_corner && site.change != 0) return false;
  return std::ranges::all_of(site.members, [&](const MeshSite::Member& member) {
    if (member.is_corner()) return true;
    Parent& parent = *member.parent;
    const std::uint32_t side = side_of(member.vertex());
    const auto [before, after] = parent.neighbours(side, member.vertex().at);
    const MeshVertex& from = parent.vertex(before);
    const MeshVertex& to = parent.vertex(after);
    if (from.change == 0 && to.change == 0) return true;
    if (has_corner || site.held || length(to.at - from.at) > mesh_.reach()) return false;
    if (parent.twinned[side].value_or(false)) return true;
    const Segment way{from.at, to.at};
    return mesh_.store.load(bounds(way)) &&
           !mesh_.seams.first_junction(parent, side, way, {}, {from.site, to.site});
  });
}

}  // namespace dtc
