#pragma once

#include <functional>
#include <map>

#include <dtc/dtc.hpp>

#include "services/ground/ground.hpp"

namespace dtc::test {

/// m by which a measured error may pass its threshold: one unit of a post's height.
inline constexpr double error_slack = height_unit;

/// An IG's database: triangles by id. It throws if a delta does not fit what it holds.
class FakeIg {
 public:
  explicit FakeIg(const std::vector<Triangle>& triangles);

  /// What it draws now, the core's triangles included, as a real IG would.
  SupplyTriangles supply();
  ApplyDelta apply();
  /// Adds a view with these two commands.
  ViewId attach(Core& core, const ViewSettings& settings = {});

  const std::map<TriangleId, MeshTriangle>& drawn() const { return drawn_; }
  const std::map<TriangleId, Triangle>& originals() const { return originals_; }
  std::size_t deltas() const { return deltas_; }

  /// Empty if the mesh covers the same ground as at first, with no flipped triangle, no new crack or
  /// T-junction, and the parents' texture coordinates. Vertices count as shared only when their bits are
  /// equal.
  std::string faults() const;
  /// The largest difference between what it draws, less the original, and `change`: at the posts of a box,
  /// and along the originals' edges where they cross the rows and columns of posts.
  double error(const Grid& grid, const PostBox& posts, const std::function<double(Vec2)>& change) const;
  /// The same, against the published ground.
  double error(const Ground& ground, const PostBox& posts) const;

 private:
  std::map<TriangleId, Triangle> originals_;
  std::map<TriangleId, MeshTriangle> drawn_;
  std::size_t deltas_ = 0;
};

}  // namespace dtc::test
