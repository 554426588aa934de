#include "tests/adapters/osg/scenes.hpp"

#include <numeric>
#include <osgUtil/UpdateVisitor>

namespace dtc::test {

osg::ref_ptr<osg::Geometry> slope(GLenum mode, bool indexed, unsigned squares) {
  // The corners of a square, counter-clockwise from the south-west, in the order that the mode takes them.
  constexpr std::array<std::array<unsigned, 2>, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  std::vector<unsigned> order{0, 1, 2, 3};
  if (mode == GL_TRIANGLES) order = {0, 1, 2, 0, 2, 3};
  if (mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP) order = {3, 0, 2, 1};

  osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
  const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
  for (unsigned square = 0; square < squares * squares; ++square) {
    for (const unsigned corner : order) {
      const unsigned row = square / squares + corners[corner][1];
      const double x = 16.0 * (square % squares + corners[corner][0]) / squares - 8;
      const double y = 16.0 * row / squares - 8;
      vertices->push_back(osg::Vec3d(x, y, slope_height(x, y)));
    }
  }
  geometry->setVertexArray(vertices);
  const std::size_t per_set = mode == GL_TRIANGLES || mode == GL_QUADS ? vertices->size() : order.size();
  for (unsigned first = 0; first < vertices->size(); first += static_cast<unsigned>(per_set)) {
    std::vector<GLushort> indices(per_set);
    std::iota(indices.begin(), indices.end(), first);
    if (indexed) geometry->addPrimitiveSet(new osg::DrawElementsUShort(mode, indices.begin(), indices.end()));
    if (!indexed) geometry->addPrimitiveSet(new osg::DrawArrays(mode, first, static_cast<GLsizei>(per_set)));
  }
  return geometry;
}

osg::ref_ptr<osg::MatrixTransform> placed(const osg::Matrixd& matrix, const osg::ref_ptr<osg::Node>& child) {
  osg::ref_ptr<osg::MatrixTransform> transform = group_of<osg::MatrixTransform>({child});
  transform->setMatrix(matrix);
  return transform;
}

std::vector<osgUtil::LineSegmentIntersector::Intersection> hits(osg::Node& node, Vec2 at, bool y_up) {
  const auto end = [&](double up) { return y_up ? osg::Vec3d(at.x, up, at.y) : osg::Vec3d(at.x, at.y, up); };
  const osg::ref_ptr<osgUtil::LineSegmentIntersector> line =
      new osgUtil::LineSegmentIntersector(end(100), end(-100));
  osgUtil::IntersectionVisitor visitor(line);
  node.accept(visitor);
  return {line->getIntersections().begin(), line->getIntersections().end()};
}

double drawn_height(osg::Node& node, Vec2 at, bool y_up) {
  const auto found = hits(node, at, y_up);
  REQUIRE(!found.empty());
  return found.front().getWorldIntersectPoint()[y_up ? 1 : 2];
}

Site::Site(const osg::ref_ptr<osg::Node>& node, const scene::AttachmentSettings& options)
    : terrain(node),
      axes(options.axes),
      core(must(create_core({.axes = axes}))),
      attachment(must(scene::Attachment::create(core, *node, options))) {}

void Site::blast(Vec2 at) {
  must(core.detonate({.at = at, .tnt = 4, .height = -0.3}));
  frame();
}

void Site::frame() {
  do must(core.update(0.01));
  while (core.statistics().pending_work > 0);
  osgUtil::UpdateVisitor update;
  terrain->accept(update);
  must(attachment->take_status());
}

void Site::check_crater(osg::Node& node, Vec2 centre, double lift) const {
  CHECK(must(core.sample(centre)).change < -0.3);
  double worst = 0;
  std::size_t most_hits = 0;
  for (int x = -35; x <= 35; x += 5) {
    for (int y = -35; y <= 35; y += 5) {
      // Just beside a post, where the view's error is bounded, and off the triangles' edges.
      const Vec2 at{centre.x + 0.1 * x + 0.00031, centre.y + 0.1 * y + 0.00073};
      const bool y_up = axes.up == Axis::y;
      worst = std::max(worst, std::abs(drawn_height(node, at, y_up) - lift - must(core.height(at))));
      most_hits = std::max(most_hits, hits(node, at, y_up).size());
    }
  }
  CHECK(worst <= Budgets{}.max_error + 0.001);
  CHECK(most_hits == 1);
}

}  // namespace dtc::test
