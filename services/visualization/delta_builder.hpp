#pragma once

#include "services/ground/ground.hpp"
#include "services/visualization/parent.hpp"

namespace dtc {

/// A delta, with the storage that its spans point to.
struct OwnedDelta {
  std::vector<TriangleId> deleted;
  std::vector<MeshTriangle> added;
  std::vector<MeshTriangle> modified;
  Box3 bounds{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

  bool empty() const { return deleted.empty() && added.empty() && modified.empty(); }
  Delta view() const { return {deleted, added, modified, bounds}; }
};

/// What tells the parents' faces from what the IG has, which is then taken to have it.
/// If a command fails, nothing is changed. `next_id` numbers the new triangles.
Result<OwnedDelta> build_delta(std::span<Parent* const> parents, const Ground& ground,
                               const PostBox& followed, const ChooseMaterial& choose, TriangleId& next_id);

}  // namespace dtc
