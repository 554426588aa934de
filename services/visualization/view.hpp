#pragma once

#include "services/base/first_error.hpp"
#include "services/visualization/delta_builder.hpp"
#include "services/visualization/refiner.hpp"

namespace dtc {

/// One IG's mailbox, commands and mesh.
class View {
 public:
  View(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate);

  /// Any thread.
  template <class C>
  void set(C command) {
    std::get<Shared<C>>(commands_).set(std::move(command));
  }
  void set_region(const Box2& region) { mailbox_.set_region(region); }

  /// Raises flags, and tells the IG of them. For the driving thread.
  Status notify(std::span<const TileChange> changes);

  /// Any thread, one at a time.
  Result<PickUp> pick_up(const Log& log);

 private:
  template <class C>
  C get() const {
    return std::get<Shared<C>>(commands_).get();
  }

  /// Returns whether the mesh is whole.
  bool refine(Mailbox::Collection& mail, PickUp& done, FirstError& errors);
  Status repair(const Triangulate& triangulate);
  Status build(const PostBox& followed);
  Status deliver();

  const Ground& ground_;
  double max_error_;
  Triangulate default_triangulate_;
  std::tuple<Shared<CellsChanged>, Shared<SupplyTriangles>, Shared<Triangulate>, Shared<ChooseMaterial>,
             Shared<ApplyDelta>>
      commands_;
  Mailbox mailbox_;
  std::vector<CellIndex> unannounced_;  // Flags of which the IG has not heard yet.

  std::atomic<bool> picking_up_ = false;  // Guards all below.
  ViewMesh mesh_;
  OwnedDelta undelivered_;
  TriangleId next_id_ = first_made_id;
};

}  // namespace dtc
