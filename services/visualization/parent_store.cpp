#include "services/visualization/parent_store.hpp"

#include "services/visualization/supplied.hpp"

namespace dtc {

Box2 ParentStore::area_to_load(CellIndex cell) const {
  return padded(area_of(grid_, posts_of(grid_, cell)), grid_.spacing + 8 * weld_);
}

bool ParentStore::load(const Box2& area) {
  bool loaded = true;
  for_each_cell(grid_, {nearest_post(grid_, area.min), nearest_post(grid_, area.max)},
                [&](CellIndex cell) { loaded = load(cell) && loaded; });
  return loaded;
}

Status ParentStore::check_known(std::span<const Triangle> triangles) const {
  for (const Triangle& triangle : triangles) {
    const auto known = slots_.find(triangle.id);
    if (known == slots_.end()) continue;
    // It may come back with the heights of a delta, and through the IG's floats.
    const Box2 now = bounds(triangle);
    const Box2 first = bounds(parents_[known->second]->source());
    if (length(now.min - first.min) + length(now.max - first.max) > 0.01 + 4 * weld_)
      return repeated_id(triangle.id);
  }
  return {};
}

bool ParentStore::load(CellIndex cell) {
  if (cells_.contains(cell)) return true;
  const Box2 area = area_to_load(cell);
  return supply_.ask(cell, area, [&](std::vector<Triangle>& triangles) -> Status {
    if (Status status = sift_supplied(area, triangles); !status) return status;
    if (Status status = check_known(triangles); !status) return status;
    for (const Triangle& triangle : triangles) add(triangle);
    std::vector<Slot>& touching = cells_[cell].parents;
    index_.find(area, touching);
    for (const Slot slot : touching) ++parents_[slot]->cells;
    return {};
  });
}

void ParentStore::add(const Triangle& triangle) {
  const Slot slot = free_slots_.empty() ? parents_.size() : free_slots_.back();
  if (!slots_.try_emplace(triangle.id, slot).second) return;
  if (free_slots_.empty()) {
    parents_.emplace_back();
  } else {
    free_slots_.pop_back();
  }
  parents_[slot] = std::make_unique<Parent>(triangle, workshop_);
  index_.insert(bounds(triangle), slot);
}

void ParentStore::erase(Slot slot) {
  const std::unique_ptr<Parent> parent = std::move(parents_[slot]);
  index_.erase(bounds(parent->source()), slot);
  slots_.erase(parent->source().id);
  free_slots_.push_back(slot);
}

void ParentStore::erase_if_unused(Slot slot) {
  if (parents_[slot]->cells == 0 && parents_[slot]->pristine()) erase(slot);
}

void ParentStore::expect_triangles(CellIndex cell, const Box2& changed) {
  Cell& loaded = cells_.at(cell);
  if (loaded.parents.empty() && !std::exchange(loaded.missed, true)) supply_.miss(cell, changed);
}

std::vector<CellIndex> ParentStore::loaded_cells() const {
  std::vector<CellIndex> cells;
  cells.reserve(cells_.size());
  for (const auto& entry : cells_) cells.push_back(entry.first);
  return cells;
}

void ParentStore::unload(CellIndex cell) {
  const auto loaded = cells_.extract(cell);
  if (!loaded) return;
  for (const Slot slot : loaded.mapped().parents) {
    --parents_[slot]->cells;
    erase_if_unused(slot);
  }
}

void ParentStore::free_strays() {
  for (const TriangleId id : std::exchange(workshop_.strays, {})) {
    if (const auto known = slots_.find(id); known != slots_.end()) erase_if_unused(known->second);
  }
}

void ParentStore::find(const Box2& area, std::vector<Parent*>& parents) {
  found_.clear();
  index_.find(area, found_);
  parents.resize(found_.size());
  std::ranges::transform(found_, parents.begin(), [&](Slot slot) { return parents_[slot].get(); });
}

std::vector<CellIndex> ParentStore::forget(std::span<Parent* const> lost, Box2 area) {
  std::vector<TriangleId> ids;
  for (const Parent* parent : lost) {
    ids.push_back(parent->source().id);
    const Box2 box = bounds(parent->source());
    area = united(area, box);
  }
  std::vector<CellIndex> cells = loaded_cells();
  std::erase_if(cells, [&](CellIndex cell) { return !overlap(area_to_load(cell), area); });
  std::ranges::sort(cells);
  for (const CellIndex cell : cells) unload(cell);
  for (const TriangleId id : ids) {
    if (const auto known = slots_.find(id); known != slots_.end()) erase(known->second);
  }
  return cells;
}

}  // namespace dtc
