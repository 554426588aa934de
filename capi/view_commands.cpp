#include "capi/commands.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_status set_on_view(dtc_core* core, dtc_view_id id, const auto& make) {
  return with_core(core, [&](Core& own) { return own.set_command(to_own<ViewId>(id), make()); });
}

Status give_delta(Host<dtc_apply_delta_fn> host, const Rows<MeshTriangle>& rows, const Delta& delta) {
  const auto& [deleted, added, modified, bounds, error] = delta;
  Scratch::Lease room = rows.lease(added.size() + modified.size());
  const dtc_delta c{sizeof c,
                    deleted.data(),
                    deleted.size(),
                    room.lay_out(added, rows.stride()),
                    added.size(),
                    room.lay_out(modified, rows.stride()),
                    modified.size(),
                    to_c(bounds),
                    error};
  return host(&c);
}

Status give_heights(Host<dtc_apply_heights_fn> host, const Rows<HeightNode>& node_rows,
                    std::span<const HeightRectangle> all) {
  size_t count = 0;
  for (const HeightRectangle& rectangle : all) count += rectangle.nodes.size();
  Scratch::Lease room = node_rows.lease(count, all.size() * sizeof(dtc_height_rectangle));
  const auto convert = [&](const HeightRectangle& rectangle) {
    const auto& [column, row, columns, rows, nodes] = rectangle;
    return dtc_height_rectangle{column, row, columns, rows, room.lay_out(nodes, node_rows.stride())};
  };
  return host(room.lay_out(all, sizeof(dtc_height_rectangle), convert), all.size());
}

Status give_meshes(Host<dtc_apply_meshes_fn> host, size_t mesh_size, const Rows<IndexedTriangle>& rows,
                   std::span<const CellMesh> all) {
  size_t count = 0;
  for (const CellMesh& mesh : all) count += mesh.triangles.size();
  Scratch::Lease room = rows.lease(count, all.size() * mesh_size);
  const auto convert = [&](const CellMesh& mesh) {
    const auto& [cell, vertices, triangles, bounds, whole, restored] = mesh;
    return dtc_cell_mesh{mesh_size,
                         to_c(cell),
                         lend(vertices),
                         vertices.size(),
                         room.lay_out(triangles, rows.stride()),
                         triangles.size(),
                         to_c(bounds),
                         whole,
                         restored};
  };
  return host(room.lay_out(all, mesh_size, convert), all.size());
}

}  // namespace

dtc_status dtc_set_cells_changed(dtc_core* core, dtc_view_id id, dtc_cells_changed_fn command,
                                 void* context) {
  return set_on_view(core, id, [&] {
    return command_of<CellsChanged>(command, context, [](auto host, std::span<const CellIndex> cells) {
      return host(lend(cells), cells.size());
    });
  });
}

dtc_status dtc_set_view_triangles(dtc_core* core, dtc_view_id id, dtc_supply_triangles_fn command,
                                  void* context) {
  return set_on_view(core, id, [&] { return supply_triangles(command, context); });
}

dtc_status dtc_set_choose_material(dtc_core* core, dtc_view_id id, dtc_choose_material_fn command,
                                   void* context) {
  return set_on_view(core, id, [&] {
    return command_of<ChooseMaterial>(
        command, context, [](auto host, const Triangle& triangle, Surface& surface) {
          const dtc_triangle c_triangle = to_c(triangle);
          return adjust(surface, [&](dtc_surface* c) { return host(&c_triangle, c); });
        });
  });
}

dtc_status dtc_set_apply_delta(dtc_core* core, dtc_view_id id, dtc_apply_delta_fn command, void* context,
                               size_t mesh_triangle_size) {
  return set_on_view(core, id, [&] {
    const Rows<MeshTriangle> rows(command != nullptr, mesh_triangle_size, "mesh_triangle");
    return command_of<ApplyDelta>(
        command, context, [rows](auto host, const Delta& delta) { return give_delta(host, rows, delta); });
  });
}

dtc_status dtc_set_apply_heights(dtc_core* core, dtc_view_id id, dtc_apply_heights_fn command, void* context,
                                 size_t node_size) {
  return set_on_view(core, id, [&] {
    const Rows<HeightNode> rows(command != nullptr, node_size, "node");
    return command_of<ApplyHeights>(command, context,
                                    [rows](auto host, auto all) { return give_heights(host, rows, all); });
  });
}

dtc_status dtc_set_apply_meshes(dtc_core* core, dtc_view_id id, dtc_apply_meshes_fn command, void* context,
                                size_t mesh_size, size_t triangle_size) {
  return set_on_view(core, id, [&] {
    if (command) checked_size<dtc_cell_mesh>(mesh_size, "mesh");
    const Rows<IndexedTriangle> rows(command != nullptr, triangle_size, "triangle");
    return command_of<ApplyMeshes>(
        command, context, [=](auto host, auto all) { return give_meshes(host, mesh_size, rows, all); });
  });
}
