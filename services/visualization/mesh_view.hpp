#pragma once

#include "services/visualization/delta_builder.hpp"
#include "services/visualization/refiner.hpp"
#include "services/visualization/view.hpp"

namespace dtc {

/// A view that refines the IG's triangles.
class MeshView : public View {
 public:
  MeshView(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate);

 protected:
  virtual Status deliver(const Delta& delta) { return get<ApplyDelta>()(delta); }
  virtual void forget(const Page& /*page*/) {}
  SupplyTriangles supplier() const;

 private:
  PickUp work(Mailbox::Collection mail, const Orders& orders, const Deadline& deadline,
              FirstError& errors) override;
  /// Returns whether the mesh is whole.
  bool refine(const PostBox& followed, double max_error, PickUp& done, FirstError& errors);
  Status repair(const Triangulate& triangulate);
  Status build(const PostBox& followed);
  Status deliver();

  const Ground& ground_;
  Triangulate default_triangulate_;
  std::map<CellIndex, CellWork> backlog_;
  ViewMesh mesh_;
  OwnedDelta undelivered_;
  TriangleId next_id_ = first_made_id;
};

}  // namespace dtc
