#include <list>

#include "tests/behaviour/c_commands.hpp"

namespace dtc::test {
namespace {

dtc_status cells(void* context, const dtc_index* first, size_t count) {
  return run<CellsChanged>(context, all_own<CellIndex>(first, count));
}

dtc_status material(void* context, const dtc_triangle* triangle, dtc_surface* c) {
  auto surface = to_own<Surface>(*c);
  const dtc_status status = run<ChooseMaterial>(context, to_own<Triangle>(*triangle), surface);
  *c = to_c(surface);
  return status;
}

dtc_status delta(void* context, const dtc_delta* c) {
  return run<ApplyDelta>(context, Delta{{c->deleted, c->deleted_count},
                                        all_own<MeshTriangle>(c->added, c->added_count),
                                        all_own<MeshTriangle>(c->modified, c->modified_count),
                                        to_own<Box3>(c->bounds),
                                        c->error});
}

dtc_status heights(void* context, const dtc_height_rectangle* first, size_t count) {
  std::list<std::vector<HeightNode>> nodes;
  std::vector<HeightRectangle> all;
  for (const dtc_height_rectangle& c : std::span(first, count)) {
    all.push_back({c.column, c.row, c.columns, c.rows,
                   nodes.emplace_back(all_own<HeightNode>(c.nodes, c.columns * c.rows))});
  }
  return run<ApplyHeights>(context, all);
}

dtc_status meshes(void* context, const dtc_cell_mesh* first, size_t count) {
  std::list<std::vector<Vertex>> vertices;
  std::list<std::vector<IndexedTriangle>> triangles;
  std::vector<CellMesh> all;
  for (const dtc_cell_mesh& c : std::span(first, count)) {
    all.push_back({to_own<CellIndex>(c.cell),
                   vertices.emplace_back(all_own<Vertex>(c.vertices, c.vertex_count)),
                   triangles.emplace_back(all_own<IndexedTriangle>(c.triangles, c.triangle_count)),
                   to_own<Box3>(c.bounds), c.whole != 0, c.restored != 0});
  }
  return run<ApplyMeshes>(context, all);
}

/// Runs a method of a mesher. The faces that `find` gives go with the added ones.
dtc_status step(void* state, dtc_face_list* removed, dtc_face_list* added, const auto& method) {
  FaceChange change;
  try {
    method(*static_cast<Mesher*>(state), change);
  } catch (const std::exception& exception) {
    return dtc_fail(DTC_COMMAND_FAILED, exception.what());
  }
  const dtc_status status =
      removed ? dtc_append_faces(removed, all_c(change.removed).data(), change.removed.size()) : DTC_OK;
  return status == DTC_OK ? dtc_append_faces(added, all_c(change.added).data(), change.added.size()) : status;
}

dtc_status triangulate(void* context, const dtc_vec2 corners[3], dtc_mesher* c) {
  std::unique_ptr<Mesher> mesher;
  const std::array own{to_own<Vec2>(corners[0]), to_own<Vec2>(corners[1]), to_own<Vec2>(corners[2])};
  if (const dtc_status status = run<Triangulate>(context, own, mesher); status != DTC_OK || !mesher)
    return status;
  c->state = mesher.release();
  c->insert = [](void* state, uint32_t vertex, const dtc_vec2* at, const dtc_face* nearby,
                 dtc_face_list* removed, dtc_face_list* added) {
    return step(state, removed, added, [&](Mesher& m, FaceChange& change) {
      m.insert(vertex, to_own<Vec2>(*at), to_own<Face>(*nearby), change);
    });
  };
  c->split = [](void* state, uint32_t vertex, const dtc_vec2* at, uint32_t from, uint32_t to,
                dtc_face_list* removed, dtc_face_list* added) {
    return step(state, removed, added,
                [&](Mesher& m, FaceChange& change) { m.split(vertex, to_own<Vec2>(*at), from, to, change); });
  };
  c->remove = [](void* state, uint32_t vertex, dtc_face_list* removed, dtc_face_list* added) {
    return step(state, removed, added, [&](Mesher& m, FaceChange& change) { m.remove(vertex, change); });
  };
  c->find = [](void* state, const dtc_box2* area, dtc_face_list* faces) {
    return step(state, nullptr, faces,
                [&](Mesher& m, FaceChange& change) { m.find(to_own<Box2>(*area), change.added); });
  };
  c->destroy = [](void* state) { delete static_cast<Mesher*>(state); };
  return DTC_OK;
}

struct Setter {
  dtc_core* core;
  dtc_view_id view;
  Contexts& contexts;

  template <class Function, class... Sizes>
  dtc_status set(const auto& command, dtc_status (*setter)(dtc_core*, dtc_view_id, Function, void*, Sizes...),
                 std::type_identity_t<Function> function, Sizes... sizes) const {
    return setter(core, view, unless_empty<Function>(command, function), contexts.keep(command), sizes...);
  }

  dtc_status operator()(const CellsChanged& c) const { return set(c, dtc_set_cells_changed, cells); }
  dtc_status operator()(const SupplyTriangles& c) const {
    return set(c, dtc_set_view_triangles, supply_triangles);
  }
  dtc_status operator()(const Triangulate& c) const { return set(c, dtc_set_triangulate, triangulate); }
  dtc_status operator()(const ChooseMaterial& c) const { return set(c, dtc_set_choose_material, material); }
  dtc_status operator()(const ApplyDelta& c) const {
    return set(c, dtc_set_apply_delta, delta, sizeof(dtc_mesh_triangle));
  }
  dtc_status operator()(const ApplyHeights& c) const {
    return set(c, dtc_set_apply_heights, heights, sizeof(dtc_height_node));
  }
  dtc_status operator()(const ApplyMeshes& c) const {
    return set(c, dtc_set_apply_meshes, meshes, sizeof(dtc_cell_mesh), sizeof(dtc_indexed_triangle));
  }
};

}  // namespace

dtc_status set_in_c(dtc_core* core, dtc_view_id view, const ViewCommand& command, Contexts& contexts) {
  return std::visit(Setter{core, view, contexts}, command);
}

}  // namespace dtc::test
