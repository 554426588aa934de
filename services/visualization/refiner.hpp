#pragma once

#include <queue>

#include "services/visualization/change_field.hpp"
#include "services/visualization/mailbox.hpp"
#include "services/visualization/parent_store.hpp"

namespace dtc {

struct CellWork {
  std::vector<PostBox> changed;
  PostBox unfinished;
};

/// A view's mesh: the IG's triangles, and those of them that the next delta must look at.
struct ViewMesh {
  ParentStore store;
  std::vector<Parent*> edited;  ///< May hold one several times.
  std::vector<Parent*> broken;  ///< Their mesher failed.
};

/// Brings the mesh up to date with one cell's mail: takes out the vertices where the ground changed, then
/// inserts the worst place until the error is met. A vertex on an edge goes into every parent that has the
/// edge, at once, so the mesh is whole after each step.
class Refiner {
 public:
  struct Context {
    const Ground& ground;
    const PostBox& followed;
    const SupplyTriangles& supply;
    const Triangulate& triangulate;
    double max_error;
    /// The cells whose mail is still to come. Their posts are not scanned, but added to that mail.
    std::map<CellIndex, CellWork>& later;
  };

  Refiner(ViewMesh& mesh, const Context& context);

  /// After a failure the mesh is whole but for `broken` parents, and `work_area` must be refined again.
  Status refine(const CellWork& mail);
  const PostBox& work_area() const { return work_area_; }
  double error() const { return error_; }

 private:
  struct Candidate {
    double error;
    Vec2 at;
    Parent* parent;
    Face face;
    std::uint32_t scan;
    bool operator<(const Candidate& other) const { return error < other.error; }
  };

  /// Queues the faces over the area to be scanned.
  void revisit(const Box2& area);
  /// Takes out the vertices in the area, and brings the parents' corners there up to date.
  Status renew(const Box2& area);
  Status insert(const Candidate& candidate);
  Status set_on_outlines(Vec2 at);
  /// Takes note of what the last call on the parent did to its faces.
  void take_edit(Parent& parent);
  Status scan_queued();
  Status scan(Parent& parent, const Face& face, FaceState& state);
  bool include(TileIndex tile);
  double reach() const;

  ViewMesh& mesh_;
  Context context_;
  ChangeField field_;
  PostBox work_area_;  // No post outside it can have become wrong.
  double error_ = 0;

  std::vector<std::pair<Parent*, Face>> queued_;
  std::priority_queue<Candidate> candidates_;
  FaceChange edit_;
  std::vector<Parent*> neighbours_;
};

}  // namespace dtc
