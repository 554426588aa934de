#pragma once

#include <list>
#include <unordered_map>

#include "adapters/osg/batch.hpp"
#include "adapters/osg/stand_in.hpp"

namespace dtc::scene {

/// What is drawn in place of one instance of a geometry, once a delta has reached it.
class Patch {
 public:
  /// The caller puts `stand_in()` where the original was. New triangles go into `holder`.
  Patch(osg::Geometry& original, std::shared_ptr<const Mesh> mesh, osg::Group& holder, SoilLooks& looks);

  osg::Geometry& stand_in() const { return *stand_in_; }

  /// Adds the triangle, or replaces the one with its id.
  void put(const MeshTriangle& triangle);
  void erase(TriangleId id);

 private:
  struct Slot {
    std::list<Batch>::iterator batch;
    std::size_t index;
  };

  osg::ref_ptr<osg::Geometry> original_;
  std::shared_ptr<const Mesh> mesh_;
  osg::ref_ptr<osg::Group> holder_;
  SoilLooks& looks_;
  osg::ref_ptr<StandIn> stand_in_;
  std::list<Batch> batches_;  // Those that last had room come first.
  std::unordered_map<TriangleId, Slot> slots_;
};

}  // namespace dtc::scene
