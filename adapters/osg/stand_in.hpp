#pragma once

#include <osg/Geometry>
#include <osg/KdTree>

#include "adapters/osg/mesh.hpp"

namespace dtc::scene {

/// Takes a geometry's place in the graph, and draws those of its triangles that are still as they were. It
/// shares the geometry's vertices and state. The geometry itself is never written, since a draw thread may be
/// reading it.
class StandIn : public osg::Geometry {
 public:
  StandIn(const osg::Geometry& original, std::shared_ptr<const Mesh> mesh);

  void show(std::size_t face, bool shown);

 private:
  /// A run of faces with an index buffer of its own, so that an edit uploads no others.
  struct Run {
    std::size_t first;
    osg::DrawElementsUInt* indices;
  };

  void list_faces(const osg::Geometry& original);
  void build_kd_tree();

  std::shared_ptr<const Mesh> mesh_;
  std::vector<Run> runs_;
  osg::ref_ptr<osg::KdTree> kd_tree_;
  std::vector<unsigned> in_kd_tree_;  // By face: where its corners are in the tree's indices, or 0.
};

}  // namespace dtc::scene
