#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <dtc/core.hpp>

#include "adapters/osg/patch.hpp"

namespace dtc::scene {

/// The geometries that are drawn together at one level of detail, and the view that edits them.
class Level {
 public:
  /// Gives a geometry's patch, which it makes at the first call.
  using Edit = std::function<Patch&()>;

  static Result<std::unique_ptr<Level>> create(Core& core, const ViewSettings& settings);
  Level(Core& core, ViewId view) : core_(core), view_(view) {}
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level();

  ViewId view() const { return view_; }
  bool empty() const { return tiles_.empty(); }

  Status page_in(const std::shared_ptr<const Mesh>& mesh, Edit edit);
  Status page_out(const Mesh& mesh);

 private:
  struct Tile {
    std::shared_ptr<const Mesh> mesh;
    Edit edit;
    std::unordered_set<TriangleId> made;
  };

  void supply(const Box2& area, std::vector<Triangle>& triangles) const;
  void apply(const Delta& delta);
  Tile* tile_of(TriangleId id);

  Core& core_;
  ViewId view_;
  std::map<TriangleId, Tile> tiles_;  // By their first ids.
  std::unordered_map<TriangleId, Tile*> made_;
};

}  // namespace dtc::scene
