#include "services/visualization/delta_builder.hpp"

namespace dtc {
namespace {

/// Soil that has moved this far, in m, shows no more of its old surface.
constexpr double bare_depth = 0.03;

/// A live face that was touched, as it is now.
struct Draft {
  Parent* parent;
  Face face;
  FaceState* state;
  std::array<double, 3> changes;
  MeshTriangle drawn;
};

Vec2 centre(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return plan(a.position + (b.position - a.position + (c.position - a.position)) * (1.0 / 3));
}

void grow(Box3& box, const Triangle& triangle) {
  for (const Vertex& vertex : triangle.vertices) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      box.min.*axis = std::min(box.min.*axis, vertex.position.*axis);
      box.max.*axis = std::max(box.max.*axis, vertex.position.*axis);
    }
  }
}

Surface surface_of(const Column& column, const SoilTable& soils, bool displaced) {
  const Post& post = column.post();
  const double moved =
      std::max({std::abs(post.height), column.loose_height(), post.compaction}) * height_unit;
  // In sixteenths, so that a trifle does not modify a triangle. A face that lies in its parent's plane may be
  // of any size, and says nothing of the shallow marks on it.
  const double disturbance = displaced ? std::floor(std::min(moved / bare_depth, 1.0) * 16) / 16 : 0;
  const SoilId soil = column.soil();
  return {soil, soils[soil].material, static_cast<float>(disturbance)};
}

Status choose_surfaces(std::span<Draft> drafts, const Ground& ground, const PostBox& followed,
                       const ChooseMaterial& choose) {
  std::vector<Vec2> centres(drafts.size());
  std::ranges::transform(drafts, centres.begin(),
                         [](const Draft& draft) { return centre(draft.drawn.triangle); });
  std::vector<SoilProfile> profiles(drafts.size());
  if (Status status = ground.base().profiles(centres, profiles); !status) return status;
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    const PostIndex index = nearest_post(ground.grid(), centres[i]);
    const bool displaced = drafts[i].changes != std::array<double, 3>{} && contains(followed, index);
    const Post post = displaced ? Ground::Reader(ground)(index) : Post{};
    drafts[i].drawn.surface = surface_of({post, profiles[i], ground.soils()}, ground.soils(), displaced);
    if (Status status = choose(drafts[i].drawn.triangle, drafts[i].drawn.surface); !status) return status;
  }
  return {};
}

}  // namespace

Result<OwnedDelta> build_delta(std::span<Parent* const> parents, const Ground& ground,
                               const PostBox& followed, const ChooseMaterial& choose, TriangleId& next_id) {
  OwnedDelta delta;
  std::vector<Draft> drafts;
  TriangleId unused_id = next_id;
  for (Parent* parent : parents) {
    for (const Face& face : parent->touched()) {
      FaceState& state = *parent->state(face);
      if (!state.live) {
        if (!state.id) continue;
        delta.deleted.push_back(*state.id);
        grow(delta.bounds, parent->triangle(face, *state.id, state.changes));
        continue;
      }
      const std::array changes{parent->vertex(face[0]).change, parent->vertex(face[1]).change,
                               parent->vertex(face[2]).change};
      if (state.id && !state.surface && changes == state.changes) continue;  // Still the IG's own.
      TriangleId id = state.id.value_or(parent->id());
      if (!state.id && face != Parent::whole) id = unused_id++;
      drafts.push_back({parent, face, &state, changes, {parent->triangle(face, id, changes), parent->id()}});
    }
  }
  if (!drafts.empty()) {
    if (Status status = choose_surfaces(drafts, ground, followed, choose); !status) return status.error();
  }

  for (const Draft& draft : drafts) {
    FaceState& state = *draft.state;
    if (state.id && state.changes == draft.changes && state.surface == draft.drawn.surface) continue;
    if (state.id) grow(delta.bounds, draft.parent->triangle(draft.face, *state.id, state.changes));
    grow(delta.bounds, draft.drawn.triangle);
    (state.id ? delta.modified : delta.added).push_back(draft.drawn);
    state.id = draft.drawn.triangle.id;
    state.changes = draft.changes;
    state.surface = draft.drawn.surface;
  }
  for (Parent* parent : parents) parent->settle();
  next_id = unused_id;
  return delta;
}

}  // namespace dtc
