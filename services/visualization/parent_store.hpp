#pragma once

#include <deque>
#include <unordered_set>

#include <dtc/ground.hpp>

#include "services/base/box_index.hpp"
#include "services/ground/lattice.hpp"
#include "services/visualization/parent.hpp"

namespace dtc {

/// The IG's own triangles, as it first supplied them. Each cell is asked for once.
class ParentStore {
 public:
  explicit ParentStore(const Grid& grid) : grid_(grid) {}

  /// Makes sure that all triangles which touch the area are known.
  Status load(const Box2& area, const SupplyTriangles& supply);

  /// Appends the known triangles whose bounds touch the area.
  void find(const Box2& area, std::vector<Parent*>& parents);
  /// A corner of a known triangle that lies on the edge, between its ends: the foot of a T-junction.
  std::optional<Vec2> corner_on(Vec2 from, Vec2 to);

 private:
  struct Entry {
    Triangle source;
    std::unique_ptr<Parent> parent;  // Made when a change first comes near.
  };

  Status load(CellIndex cell, const SupplyTriangles& supply);

  Grid grid_;
  std::unordered_set<CellIndex, IndexHash> loaded_;
  std::unordered_set<TriangleId> known_;
  std::deque<Entry> entries_;
  BoxIndex index_;
  std::vector<std::uint64_t> found_;
};

}  // namespace dtc
