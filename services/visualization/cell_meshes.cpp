#include "services/visualization/cell_meshes.hpp"

#include "services/visualization/on_snow.hpp"
#include "services/visualization/page.hpp"
#include "services/visualization/supplied.hpp"
#include "services/visualization/surface.hpp"

namespace dtc {
namespace {

void for_each_drawn(const Delta& delta, auto&& visit) {
  for (const auto& list : {delta.added, delta.modified}) std::ranges::for_each(list, visit);
}

void for_each_id(const HeldCell& cell, auto&& visit) {
  for (const auto& [id, original] : cell.originals) visit(id);
  for (const auto& [id, drawn] : cell.drawn) visit(id);
}

}  // namespace

CellIndex CellMeshes::cell_at(Vec2 place) const {
  const Grid& grid = ground_.grid();
  return cell_of(grid, {floor_index(place.x / grid.spacing), floor_index(place.y / grid.spacing)});
}

Status CellMeshes::fetch(CellIndex index, const SupplyTriangles& supply, Originals& found) const {
  const Grid& grid = ground_.grid();
  const Box2 area = padded(area_of(grid, posts_of(grid, index)), grid.spacing);
  std::vector<Triangle> triangles;
  if (Status status = supply(area, triangles); !status) return status;
  if (Status status = sift_supplied(area, triangles); !status) return status;
  for (const Triangle& triangle : triangles) found.try_emplace(triangle.id, triangle);
  return {};
}

Result<CellMeshes::Originals> CellMeshes::find_parents(const Delta& delta,
                                                       const SupplyTriangles& supply) const {
  Originals found;
  const auto missing = [&](TriangleId id) { return !homes_.contains(id) && !found.contains(id); };
  std::set<CellIndex> asked;
  Status refusal;
  // A large parent touches many cells, and any one that answers will do.
  for_each_drawn(delta, [&](const MeshTriangle& drawn) {
    if (!missing(drawn.parent)) return;
    const CellIndex index = home_of(drawn.triangle);
    if (!asked.insert(index).second) return;
    if (Status status = fetch(index, supply, found); !status) refusal = status;
  });
  std::optional<TriangleId> lost;
  for_each_drawn(delta, [&](const MeshTriangle& drawn) {
    if (missing(drawn.parent)) lost = drawn.parent;
  });
  if (!lost) return found;
  if (!refusal) return refusal.error();
  return fail(ErrorCode::command_failed, {"the 'supply triangles' command no longer gives triangle ", *lost,
                                          "; call page_out for a tile that the IG drops"});
}

Status CellMeshes::complete(CellIndex index, HeldCell& cell, const Commands& commands) const {
  Originals found;
  if (Status status = fetch(index, commands.supply, found); !status) return status;
  std::vector<MeshTriangle> untouched;
  std::vector<Vec2> centres;
  for (const auto& [id, triangle] : found) {
    // One that has a home keeps it, though the IG's floats may have moved its centre over a border.
    if (home_of(triangle) != index || homes_.contains(id)) continue;
    untouched.push_back({triangle, id});
    centres.push_back(plan(centre_of(triangle)));
  }
  std::vector<SoilProfile> profiles(centres.size());
  if (Status status = ground_.base().profiles(centres, profiles); !status) return status;
  std::vector<Surface> surfaces(centres.size());
  std::ranges::transform(profiles, surfaces.begin(), [&](const SoilProfile& profile) {
    return surface_of({Post{}, profile, ground_.soils()}, ground_.soils());
  });
  if (on_snow_) {
    const std::vector<Post> posts(centres.size());
    if (Status status = cover_surfaces(ground_, centres, posts, surfaces); !status) return status;
  }
  for (std::size_t i = 0; i < untouched.size(); ++i) {
    untouched[i].surface = surfaces[i];
    if (Status status = commands.choose(untouched[i].triangle, untouched[i].surface); !status) return status;
  }
  for (const MeshTriangle& each : untouched) {
    cell.originals.emplace(each.parent, each.triangle);
    cell.drawn.emplace(each.parent, each);
  }
  cell.whole = true;
  return {};
}

Status CellMeshes::apply(const Delta& delta, const Commands& commands) {
  const Result<Originals> found = find_parents(delta, commands.supply);
  if (!found) return found.status();
  Cells drafts;
  const auto draft_of = [&](TriangleId id) -> HeldCell& {
    const auto home = homes_.find(id);
    const CellIndex index = home != homes_.end() ? home->second : home_of(found->at(id));
    const auto [draft, is_new] = drafts.try_emplace(index);
    HeldCell& cell = draft->second;
    if (const auto held = cells_.find(index); is_new && held != cells_.end()) cell = held->second;
    // A cell without an answer goes out as it is, or its neighbours would crack. `catch_up` reports it.
    if (is_new && !cell.whole) static_cast<void>(complete(index, cell, commands));
    if (home == homes_.end()) cell.originals.try_emplace(id, found->at(id));
    return cell;
  };
  for (const TriangleId id : delta.deleted) {
    if (homes_.contains(id) || found->contains(id)) draft_of(id).drawn.erase(id);
  }
  for_each_drawn(delta, [&](const MeshTriangle& drawn) {
    draft_of(drawn.parent).drawn.insert_or_assign(drawn.triangle.id, drawn);
  });
  return deliver(std::move(drafts), commands);
}

Result<HeldCell> CellMeshes::draft(CellIndex index, const Commands& commands) const {
  HeldCell cell = holds(index) ? cells_.at(index) : HeldCell{};
  if (const Status status = cell.whole ? Status{} : complete(index, cell, commands); !status)
    return status.error();
  return cell;
}

Status CellMeshes::deliver(CellIndex index, HeldCell draft, const Commands& commands) {
  Cells drafts;
  drafts.emplace(index, std::move(draft));
  return deliver(std::move(drafts), commands);
}

Status CellMeshes::deliver(Cells drafts, const Commands& commands) {
  if (drafts.empty()) return {};
  std::vector<IndexedCell> indexed;
  indexed.reserve(drafts.size());
  std::vector<CellMesh> meshes;
  meshes.reserve(drafts.size());
  for (const auto& [index, cell] : drafts) meshes.push_back(indexed.emplace_back(index, cell).mesh());
  if (Status status = commands.apply(meshes); !status) return status;

  for (const CellMesh& mesh : meshes) {
    if (const auto old = cells_.extract(mesh.cell))
      for_each_id(old.mapped(), [&](TriangleId id) { homes_.erase(id); });
    paged_.erase(mesh.cell);
    if (mesh.whole || mesh.restored) {
      incomplete_.erase(mesh.cell);
      waits_.forget(mesh.cell);
    } else {
      incomplete_.insert(mesh.cell);
    }
    if (mesh.restored) continue;
    const HeldCell& cell = cells_.insert(drafts.extract(mesh.cell)).position->second;
    for_each_id(cell, [&](TriangleId id) { homes_.insert_or_assign(id, mesh.cell); });
  }
  return {};
}

void CellMeshes::forget(const Page& page) {
  const CellIndex low = cell_at(page.area.min);
  const CellIndex high = cell_at(page.area.max);
  for (auto held = cells_.lower_bound(low); held != cells_.end() && held->first <= high; ++held) {
    const CellIndex index = held->first;
    if (index.y < low.y || index.y > high.y) continue;
    HeldCell& cell = held->second;
    for_each_id(cell, [&](TriangleId id) { homes_.erase(id); });
    std::erase_if(cell.originals, [&](const auto& entry) { return dtc::holds(page, entry.second); });
    std::erase_if(cell.drawn,
                  [&](const auto& entry) { return !cell.originals.contains(entry.second.parent); });
    for_each_id(cell, [&](TriangleId id) { homes_.emplace(id, index); });
    cell.whole = false;
    incomplete_.insert(index);
    paged_.insert(index);
  }
}

std::vector<CellIndex> CellMeshes::drop(const Box2& area) {
  std::vector<CellIndex> dropped;
  for (const auto& [index, cell] : cells_) {
    const Box2 own = area_of(ground_.grid(), index);
    if (overlap(area, around(centre_of(own), 0))) dropped.push_back(index);
  }
  for (const CellIndex index : dropped) {
    for_each_id(cells_.at(index), [&](TriangleId id) { homes_.erase(id); });
    cells_.erase(index);
    incomplete_.erase(index);
    waits_.forget(index);
  }
  return dropped;
}

std::size_t CellMeshes::catch_up(const Commands& commands, double now, FirstError& errors) {
  Cells drafts;
  for (const CellIndex index : incomplete_) {
    HeldCell cell = cells_.at(index);
    errors.note(waits_.note(index, complete(index, cell, commands), now));
    if (cell.whole || paged_.contains(index)) drafts.emplace(index, std::move(cell));
  }
  errors.note(deliver(std::move(drafts), commands));
  return incomplete_.size();
}

}  // namespace dtc
