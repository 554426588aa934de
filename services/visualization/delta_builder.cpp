#include "services/visualization/delta_builder.hpp"

#include "services/visualization/on_snow.hpp"
#include "services/visualization/surface.hpp"

namespace dtc {
namespace {

constexpr std::array<double, 3> level{};

bool is_original(const FaceState& state, const Drawn& drawn) {
  return state.face == Parent::whole && drawn.changes == level;
}

}  // namespace

void DeltaBuilder::include(const FaceState& state, const std::array<double, 3>& changes) {
  for (std::size_t i = 0; i < 3; ++i) {
    const MeshVertex& vertex = state.parent->vertex(state.face[i]);
    extend(bounds_, with_z(vertex.at, vertex.base + changes[i]));
  }
}

void DeltaBuilder::draft(FaceState& state) {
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
      if (on_snow_) posts_.push_back(post);
    }
    if (!reader.status()) return reader.status();
  }
  return on_snow_ ? cover_soils() : Status{};
}

Status DeltaBuilder::cover_soils() {
  std::vector<Surface> surfaces(drafts_.size());
  std::ranges::transform(drafts_, surfaces.begin(), [](const Draft& draft) { return *draft.drawn.surface; });
  if (Status status = cover_surfaces(ground_, centres_, posts_, surfaces); !status) return status;
  for (std::size_t i = 0; i < drafts_.size(); ++i) drafts_[i].drawn.surface = surfaces[i];
  return {};
}

Status DeltaBuilder::list(Draft& draft, double max_error, const ChooseMaterial& choose) {
  const FaceState& state = *draft.state;
  std::vector<MeshTriangle>& triangles = state.drawn ? modified_ : added_;
  MeshTriangle& made = triangles.emplace_back();
  made.triangle.id = draft.drawn.id;
  made.parent = state.parent->source().id;
  made.surface = *draft.drawn.surface;
  shading_.shade(state, max_error, draft.drawn, made.triangle);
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
  shading_.clear();
  drafts_.clear();
  centres_.clear();
  posts_.clear();
  deleted_.clear();
  added_.clear();
  modified_.clear();
  bounds_ = no_space;
  const std::vector<FaceState*>& touched = mesh_.workshop.faces.touched();
  drafts_.reserve(touched.size());
  for (FaceState* state : touched) {
    if (state->live) {
      draft(*state);
    } else if (state->drawn) {
      deleted_.push_back(state->drawn->id);
      include(*state, state->drawn->changes);
    }
  }
  if (Status status = choose_soils(followed); !status) return status;
  added_.reserve(drafts_.size());
  for (Draft& draft : drafts_) {
    if (Status status = list(draft, max_error, choose); !status) return status;
  }
  return {};
}

void DeltaBuilder::commit() {
  Workshop& workshop = mesh_.workshop;
  for (const Draft& draft : drafts_) draft.state->parent->set_drawn(*draft.state, draft.drawn);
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
