#include "services/visualization/assessor.hpp"

#include "services/visualization/scan.hpp"

namespace dtc {
namespace {

/// An edge of the parent is split in place of a worse post inside, if its error is at least this share.
constexpr float edge_preference = 0.7F;

/// Calls `visit(from, edge)` for the edges from a displaced vertex that are longer than `reach`, until it
/// returns true.
bool any_long_edge(const FaceState& state, double reach, auto&& visit) {
  for (std::size_t i = 0; i < 3; ++i) {
    const MeshVertex& a = state.parent->vertex(state.face[i]);
    const MeshVertex& b = state.parent->vertex(state.face[i == 2 ? 0 : i + 1]);
    const Vec2 edge = b.at - a.at;
    if (dot(edge, edge) <= square(reach)) continue;
    if ((a.change != 0 && visit(a, edge)) || (b.change != 0 && visit(b, edge * -1))) return true;
  }
  return false;
}

Box2 bounds(const FaceState& state) {
  return bounds(state.parent->corners(state.face));
}

}  // namespace

double Sight::distance(const Box2& area) const {
  if (!eye_) return 10;
  const Vec2 nearest{std::clamp(eye_->x, area.min.x, area.max.x),
                     std::clamp(eye_->y, area.min.y, area.max.y)};
  return std::max(length(nearest - *eye_), 10.0);
}

bool Assessor::overlong(const FaceState& state) const {
  return any_long_edge(state, mesh_.reach(), [](const MeshVertex& /*from*/, Vec2 /*edge*/) { return true; });
}

Assessment Assessor::measure(const FaceState& state) {
  const Parent& parent = *state.parent;
  const std::array vertices{&parent.vertex(state.face[0]), &parent.vertex(state.face[1]),
                            &parent.vertex(state.face[2])};
  const auto drawn = [&](std::size_t i) { return with_z(vertices[i]->at, vertices[i]->change); };
  const std::array face{drawn(0), drawn(1), drawn(2)};
  const double highest = std::max({std::abs(face[0].z), std::abs(face[1].z), std::abs(face[2].z)});

  if (highest != 0 && overlong(state)) {
    Assessment fence{.error = static_cast<float>(highest + mesh_.field.peak())};
    fence.overlong = any_long_edge(state, mesh_.reach(), [&](const MeshVertex& from, Vec2 edge) {
      return std::ranges::any_of(std::array{0.6, 0.43, 0.77}, [&](double share) {
        fence.worst = from.at + edge * (share * mesh_.reach() / length(edge));
        return !barred(parent.barriers, fence.worst);
      });
    });
    return fence;
  }

  Worst inside{parent.barriers};
  Worst outline{parent.barriers};
  const auto scan = [&](const PostBox& within) {
    scan_face(mesh_.field, face, within, inside);
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t j = i == 2 ? 0 : i + 1;
      if ((vertices[i]->sides & vertices[j]->sides) != 0)
        scan_edge(mesh_.field, face[i], face[j], within, outline);
    }
  };
  const PostBox posts = posts_around(mesh_.grid(), bounds(state));
  if (highest != 0 || std::max(width(posts), depth(posts)) <= 3 * std::int64_t{tile_side}) {
    scan(posts);
  } else {
    // A level face may be of any size, and is wrong only where the ground has changed.
    tiles_.clear();
    mesh_.field.find(parent.corners(state.face), tiles_);
    std::ranges::sort(tiles_, std::greater(), [&](TileIndex tile) { return mesh_.field.tile(tile)->peak; });
    for (const TileIndex tile : tiles_) {
      if (mesh_.field.tile(tile)->peak <= std::max(inside.error, outline.error)) break;
      if (const PostBox within = common(posts, posts_of(tile)); !empty(within)) scan(within);
    }
  }
  const float mendable = std::max(inside.error, outline.error);
  constexpr auto unit = static_cast<float>(height_unit);
  const bool on_outline = outline.error >= edge_preference * inside.error &&
                          (outline.error >= inside.error || outline.error * unit > sight_.max_error());
  return {std::max({mendable, inside.barred_error, outline.barred_error}) * unit, mendable * unit,
          on_outline ? outline.at : inside.at};
}

float Assessor::priority(const FaceState& state) const {
  return state.assessment->overlong
             ? urgent
             : weigh(state.assessment->mendable, sight_.eye() ? bounds(state) : Box2{});
}

void Assessor::judge(FaceState& state, Assessment assessment) {
  assessment.over =
      assessment.overlong ||
      (assessment.mendable > sight_.max_error() &&
       (sight_.growth() == 0 || assessment.mendable > sight_.tolerance(sight_.distance(bounds(state)))));
  mesh_.workshop.faces.record(state, assessment);
  if (!assessment.over) return;
  if (heap_.size() >= tidy_at_) {
    std::erase_if(heap_, [](const Candidate& candidate) { return !candidate.face.get(); });
    std::make_heap(heap_.begin(), heap_.end());
    tidy_at_ = 2 * heap_.size() + 1024;
  }
  heap_.push_back({priority(state), Ticket(state)});
  std::push_heap(heap_.begin(), heap_.end());
}

const Assessment& Assessor::assess(FaceState& state) {
  judge(state, measure(state));
  return *state.assessment;
}

void Assessor::catch_up() {
  while (FaceState* state = mesh_.workshop.faces.next_dirty()) assess(*state);
}

void Assessor::reconsider(FaceState& state) {
  if (state.assessment && !state.dirty) judge(state, *state.assessment);
}

const Assessor::Candidate* Assessor::best() {
  while (!heap_.empty() && !heap_.front().face.get()) pop();
  return heap_.empty() ? nullptr : &heap_.front();
}

void Assessor::pop() {
  std::pop_heap(heap_.begin(), heap_.end());
  heap_.pop_back();
}

void Assessor::park(std::optional<CellIndex> cell) {
  parked_[cell].push_back(heap_.front());
  pop();
}

void Assessor::release(std::optional<CellIndex> cell) {
  const auto parked = parked_.extract(cell);
  if (!parked) return;
  for (const Candidate& candidate : parked.mapped()) {
    if (!candidate.face.get()) continue;
    heap_.push_back(candidate);
    std::push_heap(heap_.begin(), heap_.end());
  }
}

void Assessor::reorder() {
  for (const auto& entry : std::exchange(parked_, {}))
    heap_.insert(heap_.end(), entry.second.begin(), entry.second.end());
  std::erase_if(heap_, [](const Candidate& candidate) { return !candidate.face.get(); });
  for (Candidate& candidate : heap_) candidate.priority = priority(*candidate.face.get());
  std::make_heap(heap_.begin(), heap_.end());
}

}  // namespace dtc
