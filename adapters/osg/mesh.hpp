#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <osg/Geometry>
#include <osg/Matrixd>
#include <vector>

#include <dtc/axes.hpp>
#include <dtc/ground.hpp>

#include "services/base/box_index.hpp"

namespace dtc::scene {

/// A place's two level coordinates, as a core with these axes orders them.
Vec2 in_plan(const Vec3& place, const Axes& axes);

/// The error of a node that cannot be ground.
Error unusable(const osg::Node& node, std::string_view why);

/// One of a geometry's triangles.
struct Face {
  std::array<unsigned, 3> corners;
  unsigned set;  ///< The primitive set that drew it.
};

/// A copy of one instance of a geometry, undisturbed and in world coordinates. Any thread may read it.
class Mesh {
 public:
  /// Its triangles' ids count up from `first`.
  static Result<std::shared_ptr<const Mesh>> read(const osg::Geometry& geometry, const osg::Matrixd& to_world,
                                                  const Axes& axes, TriangleId first);

  /// In the order of their primitive sets.
  const std::vector<Face>& faces() const { return faces_; }
  TriangleId first() const { return first_; }
  const Box2& area() const { return area_; }
  const osg::Matrixd& to_world() const { return to_world_; }
  const osg::Matrixd& to_local() const { return to_local_; }

  /// A vertex's texture coordinates are the weights of the second and third corners. The core interpolates
  /// them, so a delta tells how to interpolate any number of the geometry's arrays.
  Triangle triangle(std::size_t face) const;
  /// Appends the triangles that may touch the area.
  void find(const Box2& area, std::vector<Triangle>& triangles) const;

 private:
  Status read_faces(const osg::Geometry& geometry);
  Status read_vertices(const osg::Geometry& geometry);

  Axes axes_;
  TriangleId first_ = 0;
  osg::Matrixd to_world_;
  osg::Matrixd to_local_;
  std::vector<Face> faces_;
  std::vector<Vec3> positions_;
  std::vector<osg::Vec3f> normals_;  // Empty, or by vertex, or by primitive set.
  bool normals_by_set_ = false;
  Box2 area_;
  // Most of a database is never touched, and so never indexed.
  mutable std::once_flag indexed_;
  mutable BoxIndex index_;
};

/// The value at a vertex from a delta, given those at its parent's corners. See `Mesh::triangle`.
auto interpolated(const Vertex& vertex, const auto& at_corner) {
  return at_corner(0) * (1 - vertex.uv.x - vertex.uv.y) + at_corner(1) * vertex.uv.x +
         at_corner(2) * vertex.uv.y;
}

/// A base surface, which keeps the meshes.
SupplyTriangles surface_of(std::vector<std::shared_ptr<const Mesh>> meshes);

}  // namespace dtc::scene
