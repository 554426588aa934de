#include "services/visualization/mender.hpp"

namespace dtc {
namespace {

using Kind = Remedy::Kind;

/// Enough to fence a vertex in on every side. With fewer, a crater would tilt the whole of a huge parent.
constexpr std::size_t fence_triangles = 12;

}  // namespace

void Mender::renew(const Box2& area, bool shed) {
  mesh_.find(area, faces_);
  bool lifted = false;
  // The vertices that a growing rut no longer needs are just behind its end.
  const Box2 behind = padded(area, 2 * mesh_.grid().spacing);
  for (FaceState* state : faces_) {
    Parent& parent = *state->parent;
    mesh_.workshop.faces.disturb(*state);
    // Only single places: a structure's barrier does not depend on the mesh.
    std::erase_if(parent.barriers, [&](const Segment& barrier) {
      return barrier.from == barrier.to && overlap(area, bounds(barrier));
    });
    for (const std::uint32_t number : state->face) {
      const MeshVertex& vertex = parent.vertex(number);
      MeshSite* site = vertex.site;
      if (site) shedder_.doubt(*site);
      if (site && shed && overlap(behind, {vertex.at, vertex.at})) shedder_.queue(*site, false);
      if (!overlap(area, {vertex.at, vertex.at})) continue;
      const double before = vertex.change;
      if (site && (vertex.sides == 0 || before != 0)) {
        mesh_.move(*site, mesh_.field.at(site->at));
      } else if (mesh_.field.at(vertex.at) != 0) {
        raise_if_free(parent, number);
      }
      lifted = lifted || (before == 0 && vertex.change != 0);
    }
  }
  if (!lifted) return;
  for (FaceState* state : faces_) {
    if (assessor_.overlong(*state)) assessor_.assess(*state);  // So that its fence comes before the delta.
  }
}

void Mender::raise_if_free(Parent& parent, std::uint32_t number) {
  const Remedy& plan = planner_.raise(parent, number);
  if (plan.kind == Kind::move && need(plan, nullptr) == 0) mesh_.move(*plan.site, plan.change);
  if (plan.kind == Kind::seam && need(plan, nullptr) == 0) mesh_.add(plan.seam, plan.change);
}

std::size_t Mender::need(const Remedy& plan, const FaceState* inside) const {
  if (plan.change == 0) return plan.cost;
  const auto is_far = [&](Vec2 at) { return dot(at - plan.at, at - plan.at) > square(mesh_.reach()); };
  const auto has_far_corner = [&](const Spot& spot) {
    return is_far(spot.parent->place(0)) || is_far(spot.parent->place(1)) || is_far(spot.parent->place(2));
  };
  const bool needs_fence = inside ? std::ranges::any_of(inside->parent->corners(inside->face), is_far)
                                  : std::ranges::any_of(plan.seam.spots, has_far_corner);
  return plan.cost + (needs_fence ? fence_triangles : 0);
}

void Mender::carry_out(const Remedy& plan, FaceState* inside, float error) {
  if (plan.kind == Kind::move) {
    mesh_.move(*plan.site, plan.change);
  } else if (plan.kind == Kind::seam) {
    shedder_.welcome(mesh_.add(plan.seam, plan.change), error);
  } else {
    shedder_.welcome(mesh_.add_inside(*inside->parent, inside->face, plan.at, plan.change), error);
  }
}

Mender::Outcome Mender::mend() {
  const Assessor::Candidate best = *assessor_.best();
  FaceState& state = *best.face.get();
  const Assessment assessment = *state.assessment;
  const Remedy& plan = planner_.meet(state, assessment.worst);
  if (plan.kind == Kind::waiting) {
    assessor_.park(std::nullopt);
    return Outcome::put_off;
  }
  if (plan.kind == Kind::impossible) {
    state.parent->barriers.push_back({assessment.worst, assessment.worst});
    assessor_.assess(state);
    return Outcome::progress;
  }

  if (budgets_.max_triangles != unlimited || budgets_.max_cell_triangles != unlimited) {
    const std::size_t needed = assessment.overlong ? plan.cost : need(plan, &state);
    const CellIndex cell = mesh_.cell_at(plan.at);
    if (mesh_.triangles(cell) + needed > budgets_.max_cell_triangles) {
      if (needed > budgets_.max_cell_triangles || !shedder_.make_room(cell, best.priority))
        assessor_.park(cell);
      return Outcome::progress;
    }
    if (mesh_.triangles() + needed > budgets_.max_triangles) {
      if (needed <= budgets_.max_triangles && shedder_.make_room(std::nullopt, best.priority))
        return Outcome::progress;
      if (mesh_.triangles() + 2 > budgets_.max_triangles) return Outcome::full;
      assessor_.park(std::nullopt);
      return Outcome::put_off;
    }
  }
  // A vertex on the outline may leave this face as it is. It then stays the best, and is planned anew.
  carry_out(plan, &state, assessment.error);
  assessor_.catch_up();
  return Outcome::progress;
}

}  // namespace dtc
