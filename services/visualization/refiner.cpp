#include "services/visualization/refiner.hpp"

#include "services/visualization/scan.hpp"

namespace dtc {
namespace {

/// A place within this many m of its parent's outline is moved onto it, or it would make a sliver.
constexpr double outline_margin = 1e-3;
/// No vertex comes closer than this, in m, to another one or to an outline that it is not on.
constexpr double resolution = 5e-5;

/// Above any error: vertices that the mesh needs for its own sake come first.
constexpr double fence_priority = 1e9;
constexpr double junction_priority = 2e9;

bool displaced(const Parent& parent, const Face& face) {
  return std::ranges::any_of(face, [&](std::uint32_t number) { return parent.vertex(number).change != 0; });
}

bool on_outline(const MeshVertex& a, const MeshVertex& b) {
  return (a.sides & b.sides) != 0;
}

}  // namespace

Refiner::Refiner(ViewMesh& mesh, const Context& context)
    : mesh_(mesh), context_(context), field_(context.ground, context.followed) {}

/// The longest edge from a displaced vertex. Without a limit, the error of a rut's edge would fade out over
/// the whole of a huge parent, and each scan would cost as much.
double Refiner::reach() const {
  return 96 * field_.grid().spacing;
}

Status Refiner::refine(const CellWork& mail) {
  for (const PostBox& box : mail.changed) work_area_ = joined(work_area_, padded(box, 1));
  if (Status status = mesh_.store.load(area_of(field_.grid(), work_area_), context_.supply); !status)
    return status;
  work_area_ = joined(work_area_, mail.unfinished);
  if (!empty(mail.unfinished)) revisit(area_of(field_.grid(), padded(mail.unfinished, 1)));
  for (const PostBox& box : mail.changed) {
    // Between posts the change is interpolated, so it differs up to the next ones.
    if (Status status = renew(padded(area_of(field_.grid(), padded(box, 1)), resolution)); !status)
      return status;
  }
  for (;;) {
    if (!mesh_.broken.empty()) return mesh_.broken.front()->health();
    if (Status status = scan_queued(); !status) return status;
    if (candidates_.empty()) return {};
    const Candidate candidate = candidates_.top();
    candidates_.pop();
    const FaceState* state = candidate.parent->state(candidate.face);
    if (!state->live || state->scan != candidate.scan) continue;
    if (Status status = insert(candidate); !status) return status;
    if (queued_.empty()) {
      // It could not be mended: the ground is too steep for the resolution.
      if (candidate.error < fence_priority) error_ = std::max(error_, candidate.error);
    } else if (state->live && state->scan == candidate.scan) {
      queued_.emplace_back(candidate.parent, candidate.face);  // The vertex went onto the outline beside it.
    }
  }
}

void Refiner::revisit(const Box2& area) {
  neighbours_.clear();
  mesh_.store.find(area, neighbours_);
  for (Parent* parent : neighbours_) {
    parent->find(area, edit_.added);
    take_edit(*parent);
  }
}

Status Refiner::renew(const Box2& area) {
  std::vector<Parent*> parents;
  mesh_.store.find(area, parents);
  std::vector<Face> faces;
  std::vector<Vec2> corners;
  for (Parent* parent : parents) {
    faces.clear();
    parent->find(area, faces);
    edit_.added = faces;
    take_edit(*parent);
    for (const Face& face : faces) {
      for (const std::uint32_t number : face) {
        const MeshVertex& vertex = parent->vertex(number);
        if (!vertex.live || !overlap(area, {vertex.at, vertex.at})) continue;
        if (number >= 3) {
          parent->remove(number, edit_);
          take_edit(*parent);
        } else if ((vertex.change != 0 || field_.at(vertex.at) != 0) &&
                   std::ranges::count(corners, vertex.at) == 0) {
          corners.push_back(vertex.at);
        }
      }
    }
  }
  for (const Vec2 corner : corners) {
    if (Status status = set_on_outlines(corner); !status) return status;
  }
  return {};
}

void Refiner::take_edit(Parent& parent) {
  if (mesh_.edited.empty() || mesh_.edited.back() != &parent) mesh_.edited.push_back(&parent);
  if (!parent.health() && std::ranges::count(mesh_.broken, &parent) == 0) mesh_.broken.push_back(&parent);
  // Posts can have become wrong only under a face that is or was displaced. A long one is fenced in first.
  const auto include_area = [&](const Face& face) {
    if (!displaced(parent, face)) return;
    const Box2 box = bounds(parent.corners(face));
    if (std::max(box.max.x - box.min.x, box.max.y - box.min.y) > 2 * reach()) return;
    work_area_ = joined(work_area_, posts_around(field_.grid(), box));
  };
  for (const Face& face : edit_.removed) include_area(face);
  for (const Face& face : edit_.added) {
    FaceState& state = *parent.state(face);
    parent.touch(face, state);
    ++state.scan;
    queued_.emplace_back(&parent, face);
    include_area(face);
  }
  edit_.added.clear();
  edit_.removed.clear();
}

Status Refiner::set_on_outlines(Vec2 at) {
  if (Status status = mesh_.store.load({at, at}, context_.supply); !status) return status;
  neighbours_.clear();
  mesh_.store.find(around(at, 2 * weld), neighbours_);
  const double change = field_.at(at);
  for (Parent* parent : neighbours_) {
    parent->set_on_outline(at, change, context_.triangulate, edit_);
    take_edit(*parent);
  }
  return {};
}

Status Refiner::insert(const Candidate& candidate) {
  Parent& parent = *candidate.parent;
  const auto vertex_near = [&](Vec2 at) -> std::optional<Vec2> {
    for (const Vec2 corner : parent.corners(candidate.face)) {
      if (length(corner - at) < resolution) return corner;
    }
    return std::nullopt;
  };
  // A vertex that is there already is only brought up to date, unless a T-junction needs this very place.
  const bool is_junction = candidate.error == junction_priority;
  const Vec2 at = is_junction ? candidate.at : vertex_near(candidate.at).value_or(candidate.at);
  const Parent::Side side = parent.nearest_side(at);
  if (side.distance <= weld / 2) return set_on_outlines(side.distance < -weld / 2 ? side.foot : at);
  if (side.distance < outline_margin && !vertex_near(at)) {
    const std::optional<Vec2> known = vertex_near(side.foot);
    if (Status status = set_on_outlines(known.value_or(side.foot)); !status) return status;
    if (!queued_.empty() || side.distance < resolution) return {};
  }
  parent.set_inside(at, field_.at(at), candidate.face, context_.triangulate, edit_);
  take_edit(parent);
  return {};
}

Status Refiner::scan_queued() {
  if (queued_.size() > 16) {  // After `renew`, a face may be listed many times.
    std::ranges::sort(queued_, {},
                      [](const auto& entry) { return std::pair(entry.first->id(), entry.second); });
    queued_.erase(std::unique(queued_.begin(), queued_.end()), queued_.end());
  }
  for (const auto& [parent, face] : queued_) {
    FaceState& state = *parent->state(face);
    if (!state.live) continue;
    if (Status status = scan(*parent, face, state); !status) return status;
  }
  queued_.clear();
  return {};
}

bool Refiner::include(TileIndex tile) {
  if (context_.later.empty()) return true;
  const auto mail = context_.later.find(cell_of(field_.grid(), post_of(tile, 0)));
  if (mail == context_.later.end()) return true;
  mail->second.unfinished = joined(mail->second.unfinished, posts_of(tile));
  return false;
}

Status Refiner::scan(Parent& parent, const Face& face, FaceState& state) {
  const auto propose = [&](double error, Vec2 at) {
    candidates_.push({error, at, &parent, face, state.scan});
  };
  std::array<Vec3, 3> drawn;
  for (std::size_t i = 0; i < 3; ++i) {
    const MeshVertex& from = parent.vertex(face[i]);
    drawn[i] = with_z(from.at, from.change);
    for (const std::uint32_t other : {face[(i + 1) % 3], face[(i + 2) % 3]}) {
      const Vec2 edge = parent.vertex(other).at - from.at;
      if (from.change == 0 || dot(edge, edge) <= square(reach())) continue;
      propose(fence_priority, from.at + edge * (0.6 * reach() / length(edge)));
      return {};
    }
  }

  const PostBox within = common(posts_around(field_.grid(), bounds(parent.corners(face))), work_area_);
  const std::function<bool(TileIndex)> included = [this](TileIndex tile) { return include(tile); };
  Worst worst;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    if (!on_outline(parent.vertex(face[i]), parent.vertex(face[j]))) continue;
    if (drawn[i].z != 0 || drawn[j].z != 0) {
      const Vec2 from = plan(drawn[i]);
      if (Status status = mesh_.store.load(joined({from, from}, plan(drawn[j])), context_.supply); !status)
        return status;
      if (const std::optional<Vec2> junction = mesh_.store.corner_on(from, plan(drawn[j]))) {
        propose(junction_priority, *junction);
        return {};
      }
    }
    const Worst on_edge = worst_on_edge(field_, drawn[i], drawn[j], within, included);
    if (on_edge.error > worst.error) worst = on_edge;
  }
  // The outline comes first: an edge left across a crater can be far out, although every post is met.
  if (worst.error <= context_.max_error) {
    const Worst inside = worst_post(field_, drawn, within, included);
    if (inside.error > worst.error) worst = inside;
  }
  if (worst.error > context_.max_error) {
    propose(worst.error, worst.at);
  } else {
    error_ = std::max(error_, worst.error);
  }
  return {};
}

}  // namespace dtc
