#pragma once

#include <unordered_map>

#include "services/base/box_index.hpp"
#include "services/base/hash.hpp"
#include "services/visualization/parent.hpp"
#include "services/visualization/supply_log.hpp"

namespace dtc {

/// The IG's own triangles, as it first supplied them. One stays while it touches a loaded cell, or is not
/// pristine.
class ParentStore {
 public:
  ParentStore(const Grid& grid, double weld, SupplyLog& supply, Workshop& workshop)
      : grid_(grid), weld_(weld), supply_(supply), workshop_(workshop) {}

  /// Returns whether all triangles that touch the area are known now.
  bool load(const Box2& area);
  bool load(CellIndex cell);
  bool knows(Vec2 at) const { return cells_.contains(cell_of(grid_, nearest_post(grid_, at))); }
  /// Reports, once, a loaded cell in which the ground has changed and the IG has no triangles.
  void expect_triangles(CellIndex cell, const Box2& changed);
  std::vector<CellIndex> loaded_cells() const;
  void unload(CellIndex cell);
  /// Frees the parents that are outside all loaded cells, and have become pristine.
  void free_strays();

  /// Replaces the list with the known triangles whose bounds touch the area.
  void find(const Box2& area, std::vector<Parent*>& parents);

  /// Frees parents that the IG has lost, which must have no sites. Returns the cells that this unloaded:
  /// those that touch them, or the area.
  std::vector<CellIndex> forget(std::span<Parent* const> lost, Box2 area);

 private:
  using Slot = std::uint64_t;
  struct Cell {
    std::vector<Slot> parents;
    bool missed = false;
  };

  /// A cell's area, and enough more for all that can be welded to a place in it.
  Box2 area_to_load(CellIndex cell) const;
  /// Fails if a triangle has the id of another that is known.
  Status check_known(std::span<const Triangle> triangles) const;
  void add(const Triangle& triangle);
  void erase(Slot slot);
  void erase_if_unused(Slot slot);

  Grid grid_;
  double weld_;
  SupplyLog& supply_;
  Workshop& workshop_;
  std::unordered_map<CellIndex, Cell, IndexHash> cells_;
  std::vector<std::unique_ptr<Parent>> parents_;
  std::vector<Slot> free_slots_;
  std::map<TriangleId, Slot> slots_;  // A hash table would pause for milliseconds as it grew.
  BoxIndex index_;
  std::vector<Slot> found_;
};

}  // namespace dtc
