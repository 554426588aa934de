#pragma once

#include "services/visualization/cell_meshes.hpp"
#include "services/visualization/mesh_view.hpp"

namespace dtc {

/// A view that refines the IG's triangles, and hands them over a whole cell at a time.
class CellMeshView final : public MeshView {
 public:
  CellMeshView(const Ground& ground, const ViewSettings& settings, Triangulate default_triangulate)
      : MeshView(ground, settings, std::move(default_triangulate)), meshes_(ground, settings.max_wait) {}

 private:
  Status deliver(const Delta& delta) override { return meshes_.apply(delta, commands()); }
  void forget(const Page& page) override { meshes_.forget(page); }
  void follow_up(double now, PickUp& done, FirstError& errors) override {
    // The same cell may wait in both places.
    done.waiting = std::max(done.waiting, meshes_.catch_up(commands(), now, errors));
  }

  CellMeshes::Commands commands() const { return {supplier(), get<ChooseMaterial>(), get<ApplyMeshes>()}; }

  CellMeshes meshes_;
};

}  // namespace dtc
