#include <dtc/bullet/height_field.hpp>

#include "samples/bullet/world.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using bullet::HeightField;

constexpr HeightLattice nodes{{-8.03, -6.01}, {0.1, 0.125}, 161, 97};

void run(sample::World& world, HeightField& field, double seconds) {
  for (int frame = 0; frame < seconds * 60; ++frame) {
    world.run(1.0 / 60);
    must(field.pick_up());
  }
}

SizeCrater crater_of(double radius, double depth) {
  return SizeCrater([=](const Explosion&, const Soil&, Crater& crater) { crater = {radius, depth}; });
}

/// Where a vertical ray meets the collider.
double cast(sample::World& world, Vec2 at, bool y_up = false) {
  const auto end = [&](double height) {
    return y_up ? btVector3(at.x, height, at.y) : btVector3(at.x, at.y, height);
  };
  btCollisionWorld::ClosestRayResultCallback hit(end(500), end(-500));
  world.dynamics().rayTest(end(500), end(-500), hit);
  return hit.hasHit() ? hit.m_hitPointWorld[y_up ? 1 : 2] : no_height;
}

TEST_CASE("rays meet the height field where the core says the ground is, outside its first range too") {
  for (const bool y_up : {false, true}) {
    CAPTURE(y_up);
    const Axes axes = y_up ? Axes{Axis::z, Axis::x, Axis::y} : Axes{};
    sample::World world({.axes = axes}, 60);
    Core& core = world.core();
    must(core.set_command(heights_from([](double x, double y) { return 100 + 0.01 * x - 0.02 * y; })));
    must(core.set_command(crater_of(3, 1.5)));
    HeightField field = must(HeightField::create(core, world.dynamics(), nodes, axes));
    must(core.detonate({{2, -1}, 10}));
    run(world, field, 2);
    REQUIRE(must(core.height({2, -1})) < 99);

    Dice dice(1);
    for (int i = 0; i < 500; ++i) {
      const Vec2 node{-8.03 + 0.1 * std::floor(dice(1, 159)) + 1e-5,
                      -6.01 + 0.125 * std::floor(dice(1, 95)) + 2e-5};
      REQUIRE(cast(world, node, y_up) == near(must(core.height(node)), 1e-4));
      // Between nodes, a bend of the slope by 1 is missed by up to a quarter of a square's diagonal.
      const Vec2 at{dice(-8, 7.9), dice(-6, 5.9)};
      REQUIRE(cast(world, at, y_up) == near(must(core.height(at)), 0.04));
    }
    btVector3 low;
    btVector3 high;
    world.dynamics().getBroadphase()->getAabb(field.object().getBroadphaseHandle(), low, high);
    CHECK(low[y_up ? 1 : 2] <= must(core.height({2, -1})));
  }
}

TEST_CASE("a sleeping ball drops into a new crater, and one far from it sleeps on") {
  sample::World world({}, 120);
  must(world.core().set_command(crater_of(2, 1)));
  HeightField field = must(HeightField::create(world.core(), world.dynamics(), nodes));
  btRigidBody& ball = world.add_ball(10, 0.25, {-4, 0, 0.3});
  btRigidBody& far = world.add_ball(10, 0.25, {7, 5, 0.3});
  ball.setDamping(0.3, 0.9);
  run(world, field, 3);
  REQUIRE(!ball.isActive());
  CHECK(ball.getCenterOfMassPosition().z() == near(0.25, 0.01));

  must(world.core().detonate({{-4, 0}, 10}));
  run(world, field, 0.5);
  CHECK(!far.isActive());
  run(world, field, 4);
  const btVector3 at = ball.getCenterOfMassPosition();
  CHECK(at.z() < -0.5);
  CHECK(at.z() - must(world.core().height({at.x(), at.y()})) == near(0.25, 0.04));
}

TEST_CASE("rays and balls pass through a void in the height field") {
  sample::World world({}, 120);
  must(world.core().set_command(heights_from([](double x, double) { return x < 0 ? no_height : 1; })));
  HeightField field = must(HeightField::create(world.core(), world.dynamics(), nodes));
  const btRigidBody& falls = world.add_ball(10, 0.25, {-3, 0, 1.5});
  const btRigidBody& stays = world.add_ball(10, 0.25, {0.2, 0, 1.5});
  run(world, field, 1.5);
  CHECK(std::isnan(cast(world, {-5, 3})));
  CHECK(falls.getCenterOfMassPosition().z() < -5);
  CHECK(stays.getCenterOfMassPosition().z() == near(1.25, 0.01));
}

TEST_CASE("a height field that goes, or cannot be made, leaves nothing in the world") {
  sample::World world({}, 60);
  const auto create = [&](const HeightLattice& lattice) {
    return HeightField::create(world.core(), world.dynamics(), lattice);
  };
  const ViewId view = must(create(nodes)).view();
  CHECK(world.core().pick_up(view).is(ErrorCode::stale_id));
  check_error(create({}), ErrorCode::invalid_argument, "2 by 2");
  check_error(create({{}, {1, -1}, 4, 4}), ErrorCode::invalid_argument, "positive steps");
  check_error(create({{}, {1, 1}, 100'000, 100'000}), ErrorCode::limit_exceeded, "divide it");
  must(world.core().set_command(SupplyHeights([](auto, auto) { return pending(); })));
  CHECK(create(nodes).is(ErrorCode::pending));
  CHECK(world.dynamics().getNumCollisionObjects() == 0);
}

}  // namespace
}  // namespace dtc::test
