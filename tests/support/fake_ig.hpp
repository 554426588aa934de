#pragma once

#include <functional>
#include <map>
#include <optional>

#include <dtc/dtc.hpp>

#include "services/base/box_index.hpp"
#include "services/ground/ground.hpp"
#include "tests/support/seams.hpp"

namespace dtc::test {

/// m by which a measured error may pass its threshold: one unit of a post's height.
inline constexpr double error_slack = height_unit;

/// An IG's database: triangles by id. It throws if a delta does not fit what it holds, or touches a wall, a
/// deck or a triangle of no width.
class FakeIg {
 public:
  explicit FakeIg(const std::vector<Triangle>& triangles, std::set<TriangleId> decks = {});

  /// What it draws now, the core's triangles included, as a real IG would.
  SupplyTriangles supply();
  ApplyDelta apply();
  /// Adds a view with these two commands.
  ViewId attach(Core& core, const ViewSettings& settings = {});

  /// Drops a tile, with all that was made of it, and returns its originals.
  std::vector<Triangle> unload(const Page& page);
  void load(const std::vector<Triangle>& triangles);

  const std::map<TriangleId, MeshTriangle>& drawn() const { return drawn_; }
  const std::map<TriangleId, Triangle>& originals() const { return originals_; }
  const Seams& seams() const;
  std::size_t deltas() const { return deltas_; }
  /// Triangles beyond its own.
  std::size_t extra() const { return drawn_.size() - originals_.size(); }
  /// Whether it draws its originals in an area, with their ids, positions and texture coordinates.
  bool pristine(const Box2& area = everywhere) const;

  /// Empty if the mesh covers the same ground as at first, with no flipped or flat triangle, no new crack or
  /// T-junction, and the parents' texture coordinates.
  std::string faults() const;
  /// The same, and empty only if the budgets for triangles are kept.
  std::string faults(const Grid& grid, const Budgets& budgets) const;

  /// Calls `for_each_sample` on all the ground that it draws.
  void sample(const Grid& grid, const PostBox& posts, const std::function<void(const Vec3&)>& visit) const;
  /// The largest difference between those samples and `change`.
  double error(const Grid& grid, const PostBox& posts, const std::function<double(Vec2)>& change) const;
  /// The same, against the published ground.
  double error(const Ground& ground, const PostBox& posts) const;

 private:
  void edit(const Delta& delta);
  void draw(const MeshTriangle& piece);
  void erase(TriangleId id);
  /// Of the parents that are not drawn as they were. Throws a `Fault`.
  std::map<TriangleId, Outline> outlines() const;

  std::map<TriangleId, Triangle> originals_;
  std::set<TriangleId> decks_;
  BoxIndex index_;  // Of the originals.
  mutable std::optional<Seams> seams_;
  std::map<TriangleId, MeshTriangle> drawn_;
  std::map<TriangleId, std::set<TriangleId>> pieces_;  // By parent.
  std::size_t deltas_ = 0;
};

/// The change of height at a place, between the published posts. Those outside `followed` count as zero.
double change_at(Ground::Reader& reader, const Grid& grid, Vec2 at, const PostBox& followed = whole_world);

}  // namespace dtc::test
