#pragma once

#include <optional>
#include <osg/Geometry>

#include <dtc/view.hpp>

#include "adapters/osg/mesh.hpp"
#include "adapters/osg/soil_looks.hpp"

namespace dtc::scene {

/// A drawable that we have added to the graph.
class Added : public osg::Geometry {};

/// Some of the triangles that deltas have made of a geometry, with its state and attributes. There are few
/// enough to upload, bound and intersect whole.
class Batch {
 public:
  /// Adds its drawables to `holder` for as long as it lives. With a material, that soil is drawn over them.
  Batch(osg::Geometry& original, const Mesh& mesh, osg::Group& holder, SoilLooks& looks,
        std::optional<std::uint32_t> material);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  bool takes(std::optional<std::uint32_t> material) const;
  /// By slot.
  const std::vector<TriangleId>& ids() const { return ids_; }

  void append(const MeshTriangle& triangle, const Cover& cover);
  /// The last triangle moves into the slot.
  void erase(std::size_t slot);

 private:
  /// One of the original's arrays, and ours that follows it.
  struct Attribute {
    osg::ref_ptr<const osg::Array> from;
    osg::ref_ptr<osg::Vec4Array> to;
    bool fraction;
  };

  osg::Vec4Array* follow(const osg::Array* array, bool fraction);
  osg::Geometry& hold(const osg::ref_ptr<osg::Geometry>& geometry, const osg::Geometry& original);
  void append_soil(const MeshTriangle& triangle, const Cover& cover);
  void for_each_array(const auto& visit);
  void changed();

  const Mesh& mesh_;
  const SoilLooks& looks_;
  std::optional<std::uint32_t> material_;
  bool has_normals_;
  std::vector<TriangleId> ids_;
  osg::ref_ptr<osg::Group> holder_;
  std::vector<osg::ref_ptr<osg::Geometry>> drawables_;
  osg::ref_ptr<osg::DrawArrays> triangles_;
  osg::ref_ptr<osg::Vec3Array> positions_;
  osg::ref_ptr<osg::Vec3Array> normals_;
  std::vector<Attribute> attributes_;
  osg::ref_ptr<osg::Vec4Array> soil_colours_;
  osg::ref_ptr<osg::Vec2Array> soil_coordinates_;
  Vec2 soil_origin_;  // Whole repeats of the texture, taken off so that floats suffice.
};

}  // namespace dtc::scene
