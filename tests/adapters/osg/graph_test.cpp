#include <atomic>
#include <osg/Camera>
#include <osg/PagedLOD>
#include <osg/Switch>
#include <osgDB/ReadFile>
#include <osgUtil/UpdateVisitor>
#include <thread>

#include "tests/adapters/osg/scenes.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {
namespace {

using osg::Matrixd;

TEST_CASE("transforms above and inside the node place the ground, far from the origin") {
  const auto inner = placed(Matrixd::scale(-2, 1.5, 3) * Matrixd::rotate(0.5, osg::Z_AXIS), slope());
  const auto world = placed(Matrixd::translate(500'000, 4'000'000, 20), inner);
  Site site(inner);
  CHECK(must(site.core.height({500'000, 4'000'000})) == near(20, 1e-6));
  site.blast({500'001, 4'000'001});
  site.check_crater(*world, {500'001, 4'000'001});
}

TEST_CASE("a world may have y up") {
  Site site(placed(Matrixd::rotate(-osg::PI_2, osg::X_AXIS), group_of({slope()})),
            {.axes = {Axis::x, Axis::minus_z, Axis::y}});
  CHECK(must(site.core.height({3, 5})) == near(slope_height(3, -5), 1e-6));
  site.blast({2, -3});
  site.check_crater(*site.terrain, {2, -3});
}

TEST_CASE("each instance of shared ground has its own craters, and detaching shares it again") {
  const auto geometry = slope();
  const auto geode = group_of({geometry});
  osg::ref_ptr<osg::Node> shared;
  SUBCASE("a drawable") {
    shared = geometry;
  }
  SUBCASE("a geode") {
    shared = geode;
  }
  SUBCASE("a group") {
    shared = group_of<osg::Group>({geode});
  }
  const auto west = placed(Matrixd::translate(-8, 0, -1), shared);
  const auto east = placed(Matrixd::translate(8, 0, 1), shared);
  Site site(group_of<osg::Group>({west, east}));
  site.blast({-8, 0});
  CHECK(drawn_height(*east, {8.1, 0.2}) == near(1 + slope_height(0.1, 0.2), 1e-6));
  site.blast({0, 4});
  site.blast({10, -3});
  for (const Vec2 at : {Vec2{-8, 0}, Vec2{0, 4}, Vec2{10, -3}}) site.check_crater(*site.terrain, at);

  site.attachment.reset();
  CHECK(west->getChild(0) == shared.get());
  CHECK(east->getChild(0) == shared.get());
  CHECK(geode->getNumChildren() == 1);
  CHECK(geode->getChild(0) == geometry.get());
  CHECK(!site.terrain->getUpdateCallback());
  CHECK(drawn_height(*west, {-7.9, 0.2}) == near(slope_height(0.1, 0.2) - 1, 1e-6));
  CHECK(must(site.core.height({15, 7})) == near(1 + slope_height(7, 7), 1e-6));
}

TEST_CASE("every level of detail shows the crater, and the finest is the base surface") {
  const auto coarse = placed(Matrixd::translate(0, 0, 2), slope(GL_QUADS, true, 1));
  const auto fine = group_of({slope()});
  const osg::ref_ptr<osg::LOD> lod = new osg::LOD;
  lod->addChild(coarse, 100, 1e6);
  lod->addChild(fine, 0, 100);
  Site site(lod);
  CHECK(must(site.core.height({0, 0})) == near(0, 1e-6));
  site.blast({1, 1});
  site.check_crater(*fine, {1, 1});
  site.check_crater(*coarse, {1, 1}, 2);
}

TEST_CASE("a crater outside a level of detail neither edits it nor makes it wait") {
  const osg::ref_ptr<osg::LOD> lod = new osg::LOD;
  lod->addChild(slope(), 0, 100);
  lod->addChild(slope(GL_QUADS, true, 1), 100, 1e6);
  const auto plain = placed(Matrixd::translate(64, 0, 0), slope());
  Site site(group_of<osg::Group>({lod, plain}));
  site.blast({64, 0});
  site.check_crater(*plain, {64, 0});
  CHECK(must(site.attachment->refresh()).waiting == 0);
  CHECK(lod->getChild(1)->asGeometry());
}

TEST_CASE("a paged level gets the crater each time that it loads, and the physics never notices") {
  const osg::ref_ptr<osg::PagedLOD> lod = new osg::PagedLOD;
  lod->addChild(slope(GL_QUADS, true, 1), 100, 1e6);
  lod->setRange(1, 0, 100);
  lod->setFileName(1, "fine.osgb");
  Site site(lod);
  site.blast({1, 1});
  const auto fine = placed(Matrixd::translate(0, 0, 2), slope());
  for (int visit = 0; visit < 2; ++visit) {
    lod->addChild(fine);
    site.frame();
    site.frame();
    site.check_crater(*fine, {1, 1}, 2);
    osg::NodeList expired;
    REQUIRE(lod->removeExpiredChildren(1e9, 1'000'000, expired));
    site.frame();
    CHECK(drawn_height(*fine, {1.1, 0.9}) == near(2 + slope_height(1.1, 0.9), 1e-6));
    site.check_crater(*lod->getChild(0), {1, 1});
  }
}

TEST_CASE("ground that a switch turns on, or that moves, gets the crater") {
  const auto other = placed(Matrixd::translate(0, 0, 2), slope(GL_QUADS));
  const auto choice = group_of<osg::Switch>({slope(), other});
  choice->setSingleChildOn(0);
  Site site(choice);
  site.blast({1, 1});
  site.check_crater(*choice, {1, 1});
  choice->setSingleChildOn(1);
  site.frame();
  site.check_crater(*choice, {1, 1}, 2);
  other->setMatrix(Matrixd::translate(2, 0, 3));
  site.frame();
  site.check_crater(*choice, {1, 1}, 3 - slope_height(2, 0));
}

TEST_CASE("a tile that arrives later joins the base surface when the host says so") {
  const auto root = group_of<osg::Group>({slope()});
  Site site(root);
  root->addChild(placed(Matrixd::translate(16, 0, 2), slope()));
  site.frame();
  CHECK(site.core.height({16, 0}).is(ErrorCode::no_ground));
  must(site.attachment->supply_base());
  site.blast({8, 0});
  site.check_crater(*root, {8, 0});
}

TEST_CASE("masked nodes are not ground, and the host may keep its own base surface") {
  const auto canopy = placed(Matrixd::translate(0, 0, 5), slope());
  canopy->setNodeMask(2);
  const auto root = group_of<osg::Group>({slope(), canopy});
  CHECK(must(Site(root, {.mask = 1}).core.height({4, 0})) == near(0.5, 1e-6));
  CHECK(must(Site(root, {.supply_base = false}).core.height({4, 0})) == 0);
}

TEST_CASE("the camera's eye decides where the triangles go") {
  const auto triangles_seen_from = [](double distance) {
    const auto camera = group_of<osg::Camera>({group_of({slope()})});
    camera->setViewMatrixAsLookAt({distance, 0, 5}, {0, 0, 0}, osg::Z_AXIS);
    Site site(camera->getChild(0));
    must(site.attachment->set_budgets({.max_error = 0.005, .error_per_distance = 0.001}));
    site.blast({0, 0});
    return must(site.attachment->refresh()).triangles;
  };
  CHECK(triangles_seen_from(5) > 3 * triangles_seen_from(150));
}

TEST_CASE("one thread may drive the core while another updates the scene") {
  Site site(group_of({slope()}));
  std::atomic<bool> done = false;
  std::thread drawing([&] {
    osgUtil::UpdateVisitor update;
    while (!done) site.terrain->accept(update);
  });
  for (int i = 0; i < 20; ++i) CHECK((site.core.detonate({{0.1 * i, 0}, 2, -0.3}) && site.core.update(0.01)));
  done = true;
  drawing.join();
  site.frame();
  site.check_crater(*site.terrain, {1.5, 0});
}

TEST_CASE("a bad tile that arrives later is reported once, and the rest goes on") {
  const auto root = group_of<osg::Group>({slope()});
  Site site(root);
  const auto bad = slope();
  bad->setVertexArray(nullptr);
  root->addChild(bad);
  osgUtil::UpdateVisitor update;
  root->accept(update);
  check_error(site.attachment->take_status(), ErrorCode::invalid_argument, "has no vertex array");
  site.blast({1, 1});
  site.check_crater(*root, {1, 1});
}

TEST_CASE("what cannot be attached is refused, with the cause") {
  Core core = must(create_core({}));
  const auto attach = [&](const osg::ref_ptr<osg::Node>& node,
                          const scene::AttachmentSettings& options = {}) {
    return scene::Attachment::create(core, *node, options);
  };
  const auto ground = group_of({slope()});
  check_error(attach(slope()), ErrorCode::invalid_argument, "put it in an osg::Geode");
  check_error(attach(new osg::Group), ErrorCode::no_ground, "no triangles");
  check_error(attach(ground, {.soil_texture_size = 0}), ErrorCode::invalid_argument, "soil_texture_size");
  check_error(attach(ground, {.view = {.budgets = {.max_error = -1}}}), ErrorCode::invalid_argument,
              "max_error");
  const TemporaryFolder folder;
  const auto tile =
      osgDB::readRefNodeFile(folder.write("tile.osg", "osgTerrain::TerrainTile {\n}\n").string());
  REQUIRE(tile.valid());
  check_error(attach(group_of<osg::Group>({tile})), ErrorCode::invalid_argument, "osgTerrain::TerrainTile");
  {
    const auto first = must(attach(ground));
    check_error(attach(ground), ErrorCode::busy, "already attached");
  }
  const auto twice = group_of<osg::Group>({ground, placed(Matrixd::translate(20, 0, 0), ground)});
  check_error(attach(ground), ErrorCode::invalid_argument, "several places");
}

}  // namespace
}  // namespace dtc::test
