#pragma once

#include <osg/Group>

#include "adapters/osg/patch.hpp"

namespace dtc::scene {

/// A level of detail: at each LOD node from the root down, how many of its levels are finer. Zeros at the end
/// are left off, so that all the finest ground is in one view, and joins without cracks.
using LevelKey = std::vector<unsigned>;

/// What a geometry's mesh was read from.
struct Reading {
  osg::Matrixd to_world;
  osg::ref_ptr<const osg::Array> vertices;
  unsigned modified = 0;
  unsigned sets = 0;
  friend bool operator==(const Reading&, const Reading&) = default;
};

/// A node, as reached by one path from the root.
struct Branch {
  Branch(osg::Node& node, Branch* its_parent, unsigned its_rank)
      : original(&node), shown(&node), parent(its_parent), rank(its_rank) {}

  LevelKey level() const;
  /// Adds what is drawn when each LOD node shows the finest level that it has.
  void collect_finest(std::vector<std::shared_ptr<const Mesh>>& meshes) const;

  /// Puts a patch in the place of this branch's geometry, on this path alone.
  void start_patch(SoilLooks& looks);
  /// Puts the original back.
  void restore();

  osg::ref_ptr<osg::Node> original;
  osg::ref_ptr<osg::Node> shown;  ///< In the graph now: the original, a copy or a stand-in.
  Branch* parent;
  unsigned rank;       ///< Under an LOD node, how many of its levels are finer.
  unsigned index = 0;  ///< Among the parent's children, when last seen.
  std::vector<std::unique_ptr<Branch>> children;

  std::optional<Reading> reading;
  std::shared_ptr<const Mesh> mesh;  ///< While it is paged in.
  std::unique_ptr<Patch> patch;

 private:
  osg::Group& unshared();
  void show(const osg::ref_ptr<osg::Node>& node);

  osg::ref_ptr<osg::Group>
      keeper_;  // A parent for a copied original, so that its other users see it as shared.
};

}  // namespace dtc::scene
