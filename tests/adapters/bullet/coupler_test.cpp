#include "samples/bullet/truck.hpp"
#include "tests/adapters/bullet/trials.hpp"

namespace dtc::test {
namespace {

using sample::Truck;
using sample::World;

const btTransform origin = btTransform::getIdentity();
const Settings paved{.strata = {{"pavement"}}};

btVector3 direction(Axis axis) {
  return btMatrix3x3::getIdentity()[static_cast<int>(axis) % 3] * (axis >= Axis::minus_x ? -1 : 1);
}

/// Where a cart that steers left on loam has got to, in metres east, north and up.
btVector3 drive_cart(const Axes& axes) {
  const btMatrix3x3 to_metres =
      btMatrix3x3(direction(axes.east), direction(axes.north), direction(axes.up)) * axes.length_unit;
  const btMatrix3x3 to_host = to_metres.inverse();
  const double metre = 1 / axes.length_unit;
  World world({.axes = axes}, 60);
  world.dynamics().setGravity(to_host * btVector3(0, 0, -g));
  btRigidBody& cart = world.add_box(2000, (to_host * btVector3(3, 2, 1)).absolute(),
                                    btTransform(origin.getBasis(), to_host * btVector3(0, 0, 0.7)));
  for (const btVector3& corner :
       {btVector3(1, 1, 0), btVector3(1, -1, 0), btVector3(-1, 1, 0), btVector3(-1, -1, 0)}) {
    const btVector3 at = to_host * (corner - btVector3(0, 0, 0.15));
    const ModifierId wheel =
        must(world.coupler().attach(cart, Truck::tyre, {{at.x(), at.y(), at.z()}}, {10 * metre * metre}));
    must(world.coupler().drive(wheel, {2 * metre, 500 * metre * metre, corner.x() > 0 ? 0.2 : 0}));
  }
  world.run(4.01);
  return to_metres * cart.getCenterOfMassPosition();
}

TEST_CASE("a vehicle takes the same path in any axes and units") {
  const btVector3 expected = drive_cart({});
  CHECK(expected.x() > 4);
  CHECK(expected.y() > 1);
  CHECK(drive_cart({Axis::x, Axis::minus_z, Axis::y}).distance(expected) < 1e-3);
  CHECK(drive_cart({Axis::x, Axis::z, Axis::y}).distance(expected) < 1e-3);
  CHECK(drive_cart({Axis::z, Axis::x, Axis::y, 0.01, 0.01}).distance(expected) < 1e-3);
}

TEST_CASE("the ground also bears a load that Bullet's own contacts put on a truck") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world(paved, rate);
    const Truck truck(world, origin);
    world.add_box(3000, {1, 1, 1}, btTransform(origin.getBasis(), {0, 0, 2.1}))
        .setActivationState(DISABLE_DEACTIVATION);
    world.run(8);
    CHECK(total_force(world, truck.wheels).z() == within_percent((Truck::mass + 3000) * g, 0.1));
  }
}

TEST_CASE("stiff ground does not hold back a body that is thrown upwards") {
  World world(paved, 60);
  const Truck truck(world, origin, {Truck::tyre.radius, Truck::tyre.width});
  world.run(2);
  truck.body.setLinearVelocity({0, 0, 5});
  world.run(0.25);
  CHECK(truck.body.getLinearVelocity().z() == within_percent(5 - g * 0.25, 1));
}

TEST_CASE("a body waits for ground that is pending") {
  World world(paved, 60);
  bool supplied = false;
  must(world.core().set_command(SupplyHeights([&](auto&&... arguments) {
    return supplied ? heights_from([](double, double) { return 0.0; })(arguments...) : pending();
  })));
  const Truck truck(world, origin);
  world.run(2);
  CHECK(truck.body.getCenterOfMassPosition().z() == near(Truck::height, 1e-9));
  supplied = true;
  world.run(4);
  CHECK(total_force(world, truck.wheels).z() == within_percent(Truck::mass * g, 0.1));
}

TEST_CASE("a mount moves steadily, and a fixed body stays where it is") {
  World world(paved, 60);
  btRigidBody& rig = world.add_box(0, {1, 1, 1}, btTransform(origin.getBasis(), {0, 0, 2}));
  const ModifierId wheel = must(world.coupler().attach(rig, Truck::tyre));
  must(world.coupler().move(wheel, {{0, 0, -1.5}, from_yaw(1)}, 2));
  for (int i = 0; i < 60; ++i) must(world.coupler().tick(1.0 / 60));
  CHECK(must(world.core().reaction(wheel)).position.z == near(1.25, 1e-9));
  world.run(3);
  CHECK(must(world.core().reaction(wheel)).force.z == within_percent(0.05 * Truck::tyre.tyre_stiffness, 1));
  CHECK(rig.getCenterOfMassPosition().z() == 2);
}

TEST_CASE("a body falls once its shapes are detached") {
  World world(paved, 60);
  const Truck truck(world, origin);
  world.run(2);
  for (const ModifierId wheel : truck.wheels) must(world.coupler().detach(wheel));
  world.run(1);
  CHECK(truck.body.getLinearVelocity().z() == within_percent(-g, 2));
  CHECK(world.core().reaction(truck.wheels[0]).is(ErrorCode::stale_id));
  check_error(world.coupler().detach(truck.wheels[0]), ErrorCode::stale_id, "not attached");
  check_error(world.coupler().drive(truck.wheels[0], {}), ErrorCode::stale_id, "not attached");
}

TEST_CASE("bad input to the coupler is an error that names it") {
  World world(paved, 60);
  bullet::Coupler& coupler = world.coupler();
  const Truck truck(world, origin);
  const ModifierId wheel = truck.wheels[0];
  const auto invalid = [](const auto& result, std::string_view words) {
    check_error(result, ErrorCode::invalid_argument, words);
  };
  invalid(coupler.attach(truck.body, Wheel{.radius = 0}), "radius");
  invalid(coupler.attach(truck.body, Wheel{}, {{no_height, 0, 0}}), "mount");
  invalid(coupler.attach(truck.body, Wheel{}, {{}, {0, 0, 0, 0}}), "orientation");
  invalid(coupler.attach(truck.body, Wheel{}, {}, {.inertia = 0}), "inertia");
  invalid(coupler.drive(wheel, {.speed = no_height}), "speed");
  invalid(coupler.drive(wheel, {.torque = -1}), "torque");
  invalid(coupler.move(wheel, {}, -1), "seconds");
  invalid(coupler.tick(0), "substep");
  invalid(bullet::Coupler::create(world.core(), {.up = Axis::y}), "three different axes");
  check_error(bullet::Coupler::create(world.core(), world.dynamics()), ErrorCode::busy, "user info");
}

TEST_CASE("an error in a substep is kept for the host, and stops only the body that it concerns") {
  World world(paved, 60);
  const Truck sound(world, origin);
  const Truck wild(world, btTransform(origin.getBasis(), {0, 10, 0}));
  wild.body.setLinearVelocity({0, 1e6, 0});
  world.dynamics().stepSimulation(4, 240, 1.0 / 60);
  check_error(world.coupler().take_status(), ErrorCode::invalid_argument, "velocity");
  must(world.coupler().take_status());
  CHECK(total_force(world, sound.wheels).z() == within_percent(Truck::mass * g, 0.1));
}

TEST_CASE("a command of the core cannot detach a shape in the middle of a substep") {
  World world(paved, 60);
  const Truck truck(world, origin);
  must(world.core().set_command(ApplyForces(
      [&](std::span<const Reaction> /*reactions*/) { return world.coupler().detach(truck.wheels[0]); })));
  CHECK(outcome(world.coupler().tick(0.01)).find("may not attach, detach or tick") != std::string::npos);
}

TEST_CASE("a coupler that is destroyed lets go of the core and the world") {
  World world(paved, 60);
  const Truck truck(world, origin);
  world.coupler() = must(bullet::Coupler::create(world.core()));
  CHECK(world.core().reaction(truck.wheels[0]).is(ErrorCode::stale_id));
  CHECK(world.dynamics().getWorldUserInfo() == nullptr);
  world.run(1);
  CHECK(truck.body.getLinearVelocity().z() == within_percent(-g, 2));
}

}  // namespace
}  // namespace dtc::test
