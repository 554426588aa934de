#include "samples/bullet/truck.hpp"

#include "tests/adapters/bullet/trials.hpp"

namespace dtc::test {
namespace {

using sample::Truck;
using sample::World;

constexpr double weight = Truck::mass * g;
constexpr double radius = Truck::tyre.radius;
constexpr double rolling_mass = Truck::mass + 4 * Truck::wheel_inertia / (radius * radius);
const btTransform origin = btTransform::getIdentity();

void check_parking(const Wheel& wheel, const std::string& soil, double rate) {
  park_each_way(soil, rate, [&](World& world, const btTransform& place) {
    const Truck truck(world, place, wheel);
    world.run(5);
    CHECK(truck.body.getCenterOfMassPosition().length() == near(Truck::height, 0.15));
    return check_rest(world, truck.body, truck.wheels, weight, 30, rate);
  });
}

TEST_CASE("a truck parks on a 15 degree slope without creep or jitter") {
  for (const char* soil : {"dry-sand", "sandy-loam", "pavement"}) {
    for (const double rate : rates) check_parking(Truck::tyre, soil, rate);
  }
}

TEST_CASE("a truck on rigid wheels parks as well") {
  for (const char* soil : {"dry-sand", "sandy-loam", "pavement"}) {
    for (const double rate : rates) check_parking({radius, Truck::tyre.width}, soil, rate);
  }
}

TEST_CASE("a truck's tyres share its weight by the law of the lever") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"pavement"}}}, rate);
    const Truck truck(world, on_slope(world, 15));
    world.run(5);
    // Moments about the front contacts, which are a whole radius below the axles.
    const double slope = btRadians(15);
    const double rear = weight * (std::cos(slope) / 2 + std::sin(slope) * Truck::height / Truck::wheelbase);
    const btVector3 normal(-std::sin(slope), 0, std::cos(slope));
    CHECK(total_force(world, std::span(truck.wheels).last(2)).dot(normal) == within_percent(rear, 0.5));
    const double deflection = weight * std::cos(slope) / 4 / Truck::tyre.tyre_stiffness;
    CHECK(Truck::height - truck.body.getCenterOfMassPosition().dot(normal) == within_percent(deflection, 1));
  }
}

TEST_CASE("with its brakes off, a truck rolls down a paved slope as Newton says") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"pavement"}}}, rate);
    Truck truck(world, on_slope(world, 15));
    world.run(3);
    truck.drive({});
    world.run(4);
    const double speed = weight * std::sin(btRadians(15)) / rolling_mass * 4;
    CHECK(truck.body.getLinearVelocity().length() == within_percent(speed, 1));
    CHECK(must(world.coupler().speed(truck.wheels[0])) == within_percent(-speed, 1));
  }
}

TEST_CASE("a truck gathers speed by its torque, and skids to a stop by friction") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"pavement"}}}, rate);
    Truck truck(world, origin);
    world.run(2);
    truck.drive({.speed = infinity, .torque = 2000});
    world.run(7);
    const double speed = truck.body.getLinearVelocity().x();
    CHECK(speed == within_percent(4 * 2000 / radius / rolling_mass * 7, 1));

    const double from = truck.body.getCenterOfMassPosition().x();
    truck.drive({.torque = 1e5});
    world.run(5);
    const double distance = speed * speed / (2 * g * std::tan(btRadians(39)));
    CHECK(truck.body.getCenterOfMassPosition().x() - from == within_percent(distance, 3));
  }
}

TEST_CASE("a slow truck turns on Ackermann's circle") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"pavement"}}}, rate);
    Truck truck(world, origin);
    truck.drive({.speed = 2, .torque = 200, .steer = 0.2});
    world.run(20);
    const double turning_radius =
        truck.body.getLinearVelocity().length() / truck.body.getAngularVelocity().z();
    CHECK(turning_radius ==
          within_percent(std::hypot(Truck::wheelbase / std::tan(0.2), Truck::wheelbase / 2), 5));
  }
}

TEST_CASE("a truck crosses rough sand alike at both rates") {
  std::vector<btVector3> ends;
  for (const double rate : rates) {
    World world({.strata = {{"dry-sand"}}}, rate);
    must(world.core().set_command(heights_from(
        [](double x, double y) { return 0.15 * std::sin(x * 0.9) * std::sin(y * 0.7 + x * 0.2); })));
    Truck truck(world, btTransform(origin.getBasis(), {0, 0, 0.2}));
    truck.drive({.speed = 5, .torque = 3000, .steer = 0.05});
    world.run(10);
    ends.push_back(truck.body.getCenterOfMassPosition());
  }
  CHECK(ends[1].length() > 35);
  CHECK(ends[0].distance(ends[1]) < 0.02 * ends[1].length());
  MESSAGE(ends[0].distance(ends[1]), " m apart after ", ends[1].length(), " m");
}

struct Attempt {
  double distance;
  double sinkage;  ///< Of a rear wheel.
  double hole;     ///< The depth of the ground under it.
};

struct Site {
  std::string soil;
  double slope = 0;
  bool chained = false;  ///< A Bullet joint then keeps the truck from going forward, and no more.
};

Attempt set_off(const Site& site, double rim_speed, double rate) {
  World world({.strata = {{site.soil}}}, rate);
  Truck truck(world, on_slope(world, site.slope));
  btGeneric6DofSpring2Constraint chain(truck.body, origin);
  for (int axis = 1; axis < 6; ++axis) chain.setLimit(axis, 1, -1);
  if (site.chained) world.dynamics().addConstraint(&chain);
  world.run(2);
  truck.drive({.speed = rim_speed, .torque = 12'000});
  world.run(10);
  world.dynamics().removeConstraint(&chain);
  const Reaction rear = must(world.core().reaction(truck.wheels[2]));
  const double contact = rear.position.x - radius * rear.normal.x;
  const Attempt attempt{truck.body.getCenterOfMassPosition().x(), rear.sinkage,
                        -must(world.core().sample({contact, rear.position.y})).change};
  MESSAGE(site.soil, ", ", rate, " Hz, rim at ", rim_speed, " m/s: ", attempt.distance, " m on, sunk ",
          attempt.sinkage, " m, hole ", attempt.hole, " m");
  return attempt;
}

TEST_CASE("a truck digs itself in when it spins its wheels on soft soil") {
  for (const Site& site : {Site{"wet-hanamoto-loam"}, Site{"dry-sand", 25}, Site{"dry-sand", 0, true}}) {
    INFO(site.soil, " at ", site.slope, " degrees");
    std::vector<double> depths;
    for (const double rate : rates) {
      CAPTURE(rate);
      const Attempt standing = set_off(site, 0, rate);
      const Attempt spinning = set_off(site, 8, rate);
      CHECK(spinning.distance < 2);  // Its rims went 80 m.
      CHECK(spinning.sinkage > standing.sinkage + 0.25);
      CHECK(spinning.hole > standing.hole + 0.25);
      depths.push_back(spinning.sinkage);
    }
    CHECK(depths[0] == within_percent(depths[1], 5));
  }
}

TEST_CASE("the same throttle takes a truck up a paved slope") {
  for (const double rate : rates) {
    const Attempt spinning = set_off({"pavement", 15}, 8, rate);
    CHECK(spinning.distance > 60);
    CHECK(spinning.hole == 0);
  }
}

}  // namespace
}  // namespace dtc::test
