#include "adapters/osg/level.hpp"

#include "services/base/text.hpp"

namespace dtc::scene {
namespace {

Page page_of(const Mesh& mesh) {
  return {mesh.area(), mesh.first(), mesh.first() + mesh.faces().size() - 1};
}

}  // namespace

Result<std::unique_ptr<Level>> Level::create(Core& core, const ViewSettings& settings) {
  const Result<ViewId> view = core.add_view(settings);
  if (!view) return view.error();
  auto level = std::make_unique<Level>(core, *view);
  // A level may cover any part of the ground, so all of it starts paged out.
  const Status status = first_failure({core.set_command(*view, SupplyTriangles(&Level::supply, level.get())),
                                       core.set_command(*view, ApplyDelta(&Level::apply, level.get())),
                                       core.page_out(*view, {})});
  if (!status) return status.error();
  return level;
}

Level::~Level() {
  static_cast<void>(core_.remove_view(view_));  // It fails only if the view has gone already.
}

Status Level::page_in(const std::shared_ptr<const Mesh>& mesh, Edit edit) {
  tiles_[mesh->first()] = {mesh, std::move(edit)};
  return core_.page_in(view_, page_of(*mesh));
}

Status Level::page_out(const Mesh& mesh) {
  for (const TriangleId id : tiles_.at(mesh.first()).made) made_.erase(id);
  tiles_.erase(mesh.first());
  return core_.page_out(view_, page_of(mesh));
}

void Level::supply(const Box2& area, std::vector<Triangle>& triangles) const {
  for (const auto& [first, tile] : tiles_) tile.mesh->find(area, triangles);
}

Level::Tile* Level::tile_of(TriangleId id) {
  if (id >= first_made_id) {
    const auto found = made_.find(id);
    return found == made_.end() ? nullptr : found->second;
  }
  const auto after = tiles_.upper_bound(id);
  if (after == tiles_.begin()) return nullptr;
  Tile& tile = std::prev(after)->second;
  return id <= page_of(*tile.mesh).last ? &tile : nullptr;
}

void Level::apply(const Delta& delta) {
  for (const TriangleId id : delta.deleted) {
    Tile* tile = tile_of(id);
    if (!tile) continue;
    tile->edit().erase(id);
    tile->made.erase(id);
    made_.erase(id);
  }
  for (const std::span<const MeshTriangle> triangles : {delta.added, delta.modified}) {
    for (const MeshTriangle& triangle : triangles) {
      Tile* tile = tile_of(triangle.parent);
      if (!tile) continue;
      tile->edit().put(triangle);
      if (triangle.triangle.id < first_made_id) continue;
      tile->made.insert(triangle.triangle.id);
      made_[triangle.triangle.id] = tile;
    }
  }
}

}  // namespace dtc::scene
