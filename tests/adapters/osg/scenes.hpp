#pragma once

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgUtil/LineSegmentIntersector>

#include <dtc/dtc.hpp>
#include <dtc/osg/attachment.hpp>

#include "tests/support/checks.hpp"

namespace dtc::test {

/// The height of `slope`.
inline double slope_height(double x, double y) {
  return 0.125 * x + 0.0625 * y;
}

/// A tilted plane 16 m square about the origin, of `squares` a side, drawn in any mode that gives triangles.
/// It has vertices only.
osg::ref_ptr<osg::Geometry> slope(GLenum mode = GL_TRIANGLES, bool indexed = true, unsigned squares = 8);

/// A new group of the given class, with these children.
template <class Group = osg::Geode>
osg::ref_ptr<Group> group_of(std::initializer_list<osg::ref_ptr<osg::Node>> children) {
  osg::ref_ptr<Group> group = new Group;
  for (const auto& child : children) group->addChild(child);
  return group;
}

osg::ref_ptr<osg::MatrixTransform> placed(const osg::Matrixd& matrix, const osg::ref_ptr<osg::Node>& child);

/// What osgUtil finds along a vertical line, from the top down.
std::vector<osgUtil::LineSegmentIntersector::Intersection> hits(osg::Node& node, Vec2 at, bool y_up = false);
/// The height of the first of them, of which there must be one.
double drawn_height(osg::Node& node, Vec2 at, bool y_up = false);

/// A core with a terrain attached.
struct Site {
  explicit Site(const osg::ref_ptr<osg::Node>& node, const scene::AttachmentSettings& options = {});

  /// Digs a crater that is over 0.3 m deep, and runs a frame.
  void blast(Vec2 at);
  /// Updates the core until it is at rest, and then runs an update traversal.
  void frame();
  /// Checks that intersections with `node` find the crater there, as the core has it. Its ground is `lift`
  /// higher.
  void check_crater(osg::Node& node, Vec2 centre, double lift = 0) const;

  osg::ref_ptr<osg::Node> terrain;
  Axes axes;
  Core core;
  std::optional<scene::Attachment> attachment;
};

}  // namespace dtc::test
