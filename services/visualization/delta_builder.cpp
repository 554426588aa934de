#include "services/visualization/delta_builder.hpp"

#include "services/ground/layers.hpp"

namespace dtc {
namespace {

/// Soil that has moved this far, in m, shows no more of its old surface.
constexpr double bare_depth = 0.03;
constexpr std::array<double, 3> level{};

Surface surface_of(const Column& column, const SoilTable& soils) {
  const Post& post = column.post();
  const double moved =
      std::max({std::abs(post.height), column.loose_height(), post.compaction}) * height_unit;
  // In sixteenths, so that a trifle does not modify a triangle.
  const auto sixteenths = static_cast<int>(std::min(moved / bare_depth, 1.0) * 16);
  const SoilId soil = column.soil();
  return {soil, soils[soil].material, static_cast<float>(sixteenths) / 16};
}

/// The slope of the change at each corner of a face. It is the ground's, and so the same for all faces around
/// a vertex, where the ground is smooth. At a crease it stays near the face's own, or the wall of a rut would
/// shade the whole of a large face beside it.
std::array<float, 6> slopes_of(const ChangeField& field, const std::array<Vec2, 3>& at,
                               const std::array<double, 3>& changes, double max_error) {
  const Vec2 a = at[1] - at[0];
  const Vec2 b = at[2] - at[0];
  const Vec2 own =
      (left_of(a) * (changes[2] - changes[0]) - left_of(b) * (changes[1] - changes[0])) * (1 / cross(a, b));
  const double scale = height_unit / (2 * field.grid().spacing);
  // The tangent at the end of a parabola misses the other end by four times the error in the middle.
  const double allowed = 4 * max_error;
  std::array<float, 6> slopes{};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [x, y] = nearest_post(field.grid(), at[i]);
    const Vec2 ground{field.post({x + 1, y}) - field.post({x - 1, y}),
                      field.post({x, y + 1}) - field.post({x, y - 1})};
    const Vec2 bend = ground * scale - own;
    const double miss =
        std::max(std::abs(dot(bend, at[(i + 1) % 3] - at[i])), std::abs(dot(bend, at[(i + 2) % 3] - at[i])));
    const Vec2 slope = miss <= allowed ? ground * scale : own + bend * (allowed / miss);
    constexpr double steps = 256;
    slopes[2 * i] = static_cast<float>(static_cast<double>(rounded(slope.x * steps)) / steps);
    slopes[2 * i + 1] = static_cast<float>(static_cast<double>(rounded(slope.y * steps)) / steps);
  }
  return slopes;
}

Triangle triangle_of(const FaceState& state, const Drawn& drawn) {
  const Parent& parent = *state.parent;
  const Vec3 flat = area_vector(parent.source()) * (parent.clockwise() ? -1 : 1);
  Triangle triangle{drawn.id};
  for (std::size_t i = 0; i < 3; ++i) {
    const MeshVertex& own = parent.vertex(state.face[i]);
    Vertex& vertex = triangle.vertices[parent.clockwise() && i > 0 ? 3 - i : i];
    if (state.face[i] < 3) {
      vertex = parent.corner(state.face[i]);
    } else {
      vertex = own.sides == 0 ? parent.on_plane(own.at) : parent.on_side(side_of(own), own.at);
    }
    vertex.position = with_z(own.at, own.base + drawn.changes[i]);
    const Vec3 normal = dot(vertex.normal, vertex.normal) > 1e-12 ? vertex.normal : flat;
    vertex.normal = normalized(normal - Vec3{drawn.slopes[2 * i], drawn.slopes[2 * i + 1], 0} * normal.z);
  }
  return triangle;
}

bool is_original(const FaceState& state, const Drawn& drawn) {
  return state.face == Parent::whole && drawn.changes == level;
}

}  // namespace

void DeltaBuilder::include(const FaceState& state, const std::array<double, 3>& changes) {
  for (std::size_t i = 0; i < 3; ++i) {
    const MeshVertex& vertex = state.parent->vertex(state.face[i]);
    const Vec3 at = with_z(vertex.at, vertex.base + changes[i]);
    bounds_ = {{std::min(bounds_.min.x, at.x), std::min(bounds_.min.y, at.y), std::min(bounds_.min.z, at.z)},
               {std::max(bounds_.max.x, at.x), std::max(bounds_.max.y, at.y), std::max(bounds_.max.z, at.z)}};
  }
}

void DeltaBuilder::draft(FaceState& state, double max_error) {
  const Parent& parent = *state.parent;
  const Face& face = state.face;
  Drawn now{.changes = {parent.vertex(face[0]).change, parent.vertex(face[1]).change,
                        parent.vertex(face[2]).change}};
  if (state.drawn && !state.drawn->surface && now.changes == level) return;  // Still the IG's own.
  if (state.drawn) {
    now.id = state.drawn->id;
  } else {
    now.id = face == Parent::whole ? parent.source().id : next_id_++;
  }
  const std::array<Vec2, 3> at = parent.corners(face);
  if (now.changes != level) now.slopes = slopes_of(mesh_.field, at, now.changes, max_error);
  drafts_.push_back({&state, now});
  centres_.push_back(at[0] + (at[1] - at[0] + (at[2] - at[0])) * (1.0 / 3));
}

Status DeltaBuilder::choose_soils(const PostBox& followed) {
  // In batches, which bounds the time under the ground's lock.
  constexpr std::size_t batch = 64;
  std::array<SoilProfile, batch> profiles;
  for (std::size_t first = 0; first < drafts_.size(); first += batch) {
    const auto centres = std::span(centres_).subspan(first, std::min(batch, drafts_.size() - first));
    if (Status status = ground_.base().profiles(centres, std::span(profiles).first(centres.size())); !status)
      return status;
    Ground::Reader reader(ground_);
    for (std::size_t i = 0; i < centres.size(); ++i) {
      Drawn& drawn = drafts_[first + i].drawn;
      const PostIndex index = nearest_post(ground_.grid(), centres[i]);
      // A face that lies in its parent's plane may be of any size, and says nothing of the shallow marks on
      // it.
      const Post post = drawn.changes != level && contains(followed, index) ? reader(index) : Post{};
      drawn.surface = surface_of({post, profiles[i], ground_.soils()}, ground_.soils());
    }
  }
  return {};
}

Status DeltaBuilder::list(Draft& draft, const ChooseMaterial& choose) {
  const FaceState& state = *draft.state;
  std::vector<MeshTriangle>& triangles = state.drawn ? modified_ : added_;
  MeshTriangle& made = triangles.emplace_back(triangle_of(state, draft.drawn), state.parent->source().id,
                                              *draft.drawn.surface);
  if (choose) {
    if (Status status = choose(made.triangle, made.surface); !status) return status;
  }
  draft.drawn.surface = is_original(state, draft.drawn) ? std::nullopt : std::optional(made.surface);
  if (state.drawn == draft.drawn) {
    triangles.pop_back();
    return {};
  }
  if (state.drawn) include(state, state.drawn->changes);
  include(state, draft.drawn.changes);
  return {};
}

Status DeltaBuilder::build(const PostBox& followed, double max_error, const ChooseMaterial& choose) {
  drafts_.clear();
  centres_.clear();
  deleted_.clear();
  added_.clear();
  modified_.clear();
  bounds_ = {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
  const std::vector<FaceState*>& touched = mesh_.workshop.faces.touched();
  drafts_.reserve(touched.size());
  for (FaceState* state : touched) {
    if (state->live) {
      draft(*state, max_error);
    } else if (state->drawn) {
      deleted_.push_back(state->drawn->id);
      include(*state, state->drawn->changes);
    }
  }
  if (Status status = choose_soils(followed); !status) return status;
  added_.reserve(drafts_.size());
  for (Draft& draft : drafts_) {
    if (Status status = list(draft, choose); !status) return status;
  }
  return {};
}

void DeltaBuilder::commit() {
  Workshop& workshop = mesh_.workshop;
  for (const Draft& draft : drafts_) draft.state->drawn = draft.drawn;
  for (FaceState* state : workshop.faces.touched()) {
    if (state->parent && !state->live) state->parent->drop(*state);
  }
  workshop.faces.clear_touched();
  for (Parent* parent : workshop.unsettled) parent->settle();
  workshop.unsettled.clear();
  // The lists of one large catch-up are not kept for the life of the view.
  constexpr std::size_t kept = 8192;
  if (drafts_.capacity() > kept)
    std::tie(drafts_, added_, modified_) =
        std::tuple<std::vector<Draft>, std::vector<MeshTriangle>, std::vector<MeshTriangle>>();
}

}  // namespace dtc
