#include <osg/KdTree>

#include "samples/osg/meadow.hpp"
#include "tests/adapters/osg/scenes.hpp"

namespace dtc::test {
namespace {

/// An array with a value for each of a geometry's vertices.
template <class Array>
osg::ref_ptr<Array> by_vertex(const osg::Geometry& geometry, const auto& value) {
  osg::ref_ptr<Array> array = new Array(osg::Array::BIND_PER_VERTEX);
  for (const osg::Vec3f& vertex : dynamic_cast<const osg::Vec3Array&>(*geometry.getVertexArray())) {
    array->push_back(value(vertex));
  }
  return array;
}

/// The value of an array at an intersection.
template <class Array>
auto value_at(const osgUtil::LineSegmentIntersector::Intersection& hit, const osg::Array* array) {
  typename Array::ElementDataType sum;
  for (std::size_t i = 0; i < hit.indexList.size(); ++i) {
    sum += dynamic_cast<const Array&>(*array)[hit.indexList[i]] * static_cast<float>(hit.ratioList[i]);
  }
  return sum;
}

TEST_CASE("a crater shows in every mode of primitive, indexed or not") {
  for (const GLenum mode :
       {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP, GL_POLYGON}) {
    for (const bool indexed : {false, true}) {
      INFO("mode ", mode, ", indexed ", indexed);
      Site site(group_of({slope(mode, indexed)}));
      CHECK(must(site.core.height({3, -5})) == near(slope_height(3, -5), 1e-6));
      site.blast({1, 1});
      site.check_crater(*site.terrain, {1, 1});
    }
  }
}

TEST_CASE("a crater shows in a height field, and so does a second that overlaps it") {
  Site site(sample::meadow());
  site.blast({0, 0});
  site.blast({1.5, 0.5});
  site.check_crater(*site.terrain, {1.5, 0.5});
}

TEST_CASE("vertices may be doubles") {
  const auto geometry = slope();
  geometry->setVertexArray(by_vertex<osg::Vec3dArray>(*geometry, [](const osg::Vec3f& v) { return v; }));
  Site site(group_of({geometry}));
  CHECK(must(site.core.height({3, -5})) == near(slope_height(3, -5), 1e-6));
  site.blast({1, 1});
  // osgUtil intersects only floats, which the new triangles are.
  site.terrain->asGroup()->removeChild(0U);
  CHECK(drawn_height(*site.terrain, {1, 1}) == near(must(site.core.height({1, 1})), 0.021));
}

TEST_CASE("new triangles have the geometry's state, colours, texture coordinates and attributes") {
  const auto geometry = slope();
  geometry->getOrCreateStateSet();
  geometry->setColorArray(by_vertex<osg::Vec4ubArray>(*geometry, [](const osg::Vec3f& v) {
    return osg::Vec4ub(static_cast<unsigned char>(100 + 10 * v.x()), 51, 0, 255);
  }));
  geometry->setTexCoordArray(1, by_vertex<osg::Vec2Array>(*geometry, [](const osg::Vec3f& v) {
                               return osg::Vec2f(v.y(), 2 * v.x());
                             }));
  geometry->setVertexAttribArray(
      6, by_vertex<osg::FloatArray>(*geometry, [](const osg::Vec3f& v) { return -v.y(); }));
  Site site(group_of({geometry}));
  site.blast({1, 1});

  const auto hit = hits(*site.terrain, {1.23, 0.71}).at(0);
  const osg::Geometry& made = *hit.drawable->asGeometry();
  CHECK(made.getStateSet() == geometry->getStateSet());
  CHECK(made.getDataVariance() == osg::Object::DYNAMIC);
  CHECK(
      (value_at<osg::Vec4Array>(hit, made.getColorArray()) - osg::Vec4f(112.3F / 255, 0.2F, 0, 1)).length() <
      1e-4);
  CHECK((value_at<osg::Vec4Array>(hit, made.getTexCoordArray(1)) - osg::Vec4f(0.71F, 2.46F, 0, 1)).length() <
        1e-4);
  CHECK(value_at<osg::Vec4Array>(hit, made.getVertexAttribArray(6)).x() == near(-0.71, 1e-4));
}

TEST_CASE("normals follow the crater's wall, under a transform that stretches and mirrors") {
  const auto geometry = slope();
  osg::Vec3f up(-0.125F, -0.0625F, 1);
  up.normalize();
  geometry->setNormalArray(new osg::Vec3Array(1, &up), osg::Array::BIND_OVERALL);
  Site site(placed(osg::Matrixd::scale(-3, 1, 0.5), group_of({geometry})));
  site.blast({0, 0});
  for (const Vec2 at : {Vec2{0.83, 0.02}, Vec2{0.03, -0.84}, Vec2{6.1, 6.2}}) {
    const auto hit = hits(*site.terrain, at).at(0);
    const osg::Array* normals = hit.drawable->asGeometry()->getNormalArray();
    const osg::Vec3f local = normals->getNumElements() == 1 ? up : value_at<osg::Vec3Array>(hit, normals);
    osg::Vec3d world(local.x() / -3, local.y(), local.z() / 0.5);
    world.normalize();
    const Vec3 expected = must(site.core.normal(at));
    CHECK(world * osg::Vec3d(expected.x, expected.y, expected.z) > std::cos(osg::DegreesToRadians(10.0)));
  }
}

TEST_CASE("colours per primitive set stay with their triangles, and lines stay") {
  const auto geometry = slope(GL_TRIANGLES, true, 64);  // Enough for several index buffers.
  geometry->addPrimitiveSet(new osg::DrawArrays(GL_LINES, 0, 2));
  const std::array<osg::Vec4f, 2> colours{{{1, 0, 0, 1}, {0, 1, 0, 1}}};
  geometry->setColorArray(new osg::Vec4Array(2, colours.data()), osg::Array::BIND_PER_PRIMITIVE_SET);
  const auto geode = group_of({geometry});
  Site site(geode);
  site.blast({1, 1});
  site.check_crater(*geode, {1, 1});

  const osg::Geometry& rest = *geode->getChild(0)->asGeometry();
  const auto& now = dynamic_cast<const osg::Vec4Array&>(*rest.getColorArray());
  REQUIRE(now.size() == rest.getNumPrimitiveSets());
  REQUIRE(now.size() > 2);
  for (unsigned i = 0; i < now.size(); ++i)
    CHECK((now[i] == colours[rest.getPrimitiveSet(i)->getMode() == GL_LINES]));
  CHECK(rest.getPrimitiveSetList().back()->getMode() == GL_LINES);
}

TEST_CASE("k-d trees see the craters, whether built before or between them") {
  Site site(group_of({slope(GL_QUADS)}));
  for (const Vec2 at : {Vec2{-3, -3}, Vec2{-2, -3}, Vec2{3, 3}}) {
    osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    site.terrain->accept(*builder);
    site.blast(at);
    site.check_crater(*site.terrain, at);
  }
  CHECK(dynamic_cast<osg::KdTree*>(hits(*site.terrain, {7.3, -7.1}).at(0).drawable->getShape()));
}

TEST_CASE("a delta leaves alone the buffers of distant ground, and the original's") {
  const auto geometry = slope(GL_TRIANGLES, true, 100);
  const auto geode = group_of({geometry});
  Site site(geode);
  site.blast({-4, -5});
  const osg::Geometry& rest = *geode->getChild(0)->asGeometry();
  const unsigned south = rest.getPrimitiveSetList().front()->getModifiedCount();
  const unsigned north = rest.getPrimitiveSetList().back()->getModifiedCount();
  site.blast({4, 6});
  CHECK(rest.getPrimitiveSetList().front()->getModifiedCount() == south);
  CHECK(rest.getPrimitiveSetList().back()->getModifiedCount() > north);
  CHECK(geometry->getVertexArray()->getModifiedCount() == 0);
  CHECK(geometry->getPrimitiveSet(0)->getModifiedCount() == 0);
}

TEST_CASE("ground that is restored is drawn by its own triangles again") {
  const auto geode = group_of({slope()});
  osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
  geode->accept(*builder);
  Site site(geode);
  const SnapshotId before = must(site.core.take_snapshot());
  site.blast({1, 1});
  CHECK(geode->getNumChildren() > 1);
  must(site.core.restore_snapshot(before));
  site.frame();
  CHECK(drawn_height(*geode, {1.1, 0.9}) == near(slope_height(1.1, 0.9), 1e-6));
  CHECK(geode->getNumChildren() == 1);
}

TEST_CASE("a damaged geometry is refused by name") {
  Core core = must(create_core({}));
  const auto geometry = slope();
  geometry->setName("field");
  auto& vertices = dynamic_cast<osg::Vec3Array&>(*geometry->getVertexArray());
  osg::ref_ptr<osg::Node> node = group_of({geometry});
  const auto refused = [&](std::string_view words) {
    check_error(scene::Attachment::create(core, *node), ErrorCode::invalid_argument, words);
    CHECK(!node->getUpdateCallback());
  };
  vertices[5].z() = std::nanf("");
  refused("'field' has a vertex that is not finite");
  vertices.resize(4);
  refused("'field' has an index past the end");
  node = placed(osg::Matrixd::scale(1, 1, 0), geometry);
  refused("'field' is under a transform that has no inverse");
}

}  // namespace
}  // namespace dtc::test
