#include "samples/bullet/dozer.hpp"

#include "tests/adapters/bullet/trials.hpp"

namespace dtc::test {
namespace {

using sample::Dozer;
using sample::World;

constexpr double weight = Dozer::mass * g;
const btTransform origin = btTransform::getIdentity();

void check_parking(const std::string& soil, double rate) {
  park_each_way(soil, rate, [&](World& world, const btTransform& place) {
    const Dozer dozer(world, place);
    world.run(5);
    return check_rest(world, dozer.body, dozer.tracks, weight, 20, rate);
  });
}

TEST_CASE("a dozer parks on a 15 degree slope") {
  for (const char* soil : {"dry-sand", "sandy-loam", "pavement"}) {
    for (const double rate : rates) check_parking(soil, rate);
  }
}

TEST_CASE("a dozer drives straight at the speed of its belts, and sinks as Bekker says") {
  for (const double rate : rates) {
    CAPTURE(rate);
    World world({.strata = {{"dry-sand"}}}, rate);
    Dozer dozer(world, origin);
    dozer.drive(2, 2);
    world.run(10);
    CHECK(dozer.body.getLinearVelocity().x() == within_percent(2, 2));
    CHECK(dozer.body.getCenterOfMassPosition().y() == near(0, 0.05));
    // Wong's dry sand, under the mean pressure.
    const double pressure = weight / (2 * Dozer::track.length * Dozer::track.width);
    const double sinkage = std::pow(pressure / (990 / Dozer::track.width + 1'528'430), 1 / 1.1);
    const double rut = -must(world.core().sample({12, Dozer::gauge / 2})).change;
    CHECK(rut == within_percent(sinkage, 5));
    MESSAGE(rate, " Hz: ", dozer.body.getLinearVelocity().x(), " m/s, rut ", rut, " m, Bekker ", sinkage,
            " m");
  }
}

TEST_CASE("a dozer turns towards its slower belt, more widely than it would without slip") {
  for (const double rate : rates) {
    for (const auto& [left, right] : {std::pair{0.5, 1.5}, std::pair{1.0, -1.0}}) {
      INFO(rate, " Hz, belts at ", left, " and ", right);
      World world({}, rate);
      Dozer dozer(world, origin);
      dozer.drive(left, right);
      world.run(3);
      const double share = dozer.body.getAngularVelocity().z() / ((right - left) / Dozer::gauge);
      CHECK(share > 0.4);
      CHECK(share < 1);
      MESSAGE(rate, " Hz: ", share, " of the yaw rate without slip");
    }
  }
}

struct Push {
  double speed;  ///< m/s, over the last two seconds.
  double pile;   ///< m high
  double cut;    ///< m deep, behind the blade.
  Reaction blade;
  double track_load = 0;        ///< N
  double track_resistance = 0;  ///< N
};

Push push(double blade_height, double rate) {
  World world({.strata = {{"sandy-loam", 0.25}, {"heavy-clay"}}}, rate);
  Dozer dozer(world, origin);
  dozer.drive(1, 1);
  dozer.set_blade(blade_height);
  world.run(6);
  const double from = dozer.body.getCenterOfMassPosition().x();
  world.run(2);
  Push push{(dozer.body.getCenterOfMassPosition().x() - from) / 2, 0, 0,
            must(world.core().reaction(dozer.blade))};
  for (const ModifierId id : dozer.tracks) {
    const Reaction track = must(world.core().reaction(id));
    push.track_load += track.force.z;
    push.track_resistance += track.resistance;
  }
  const double edge = push.blade.position.x;
  push.cut = -must(world.core().sample({edge - 0.3, 0})).change;
  for (int i = 0; i < 10; ++i)
    push.pile = std::max(push.pile, must(world.core().height({edge + 0.1 * i, 0})));
  MESSAGE(rate, " Hz, edge at ", blade_height, " m: ", push.speed, " m/s, cut ", push.cut, " m, pile ",
          push.pile, " m and ", push.blade.carried, " kg, draught ", -push.blade.force.x, " N");
  return push;
}

TEST_CASE("a dozer pushes up a pile with a shallow cut") {
  for (const double rate : rates) {
    CAPTURE(rate);
    const Push shallow = push(-0.03, rate);
    CHECK(shallow.speed > 0.8);
    CHECK(shallow.cut > 0.03);
    CHECK(shallow.pile > 0.4);
    // It must at least slide that pile over the loam, whose friction angle is 29 degrees.
    CHECK(shallow.blade.carried > 500);
    CHECK(-shallow.blade.force.x > shallow.blade.carried * g * std::tan(btRadians(29)));
  }
}

TEST_CASE("a dozer stalls with its blade down in the clay") {
  for (const double rate : rates) {
    CAPTURE(rate);
    const Push deep = push(-0.5, rate);
    CHECK(std::abs(deep.speed) < 0.05);
    // Its slipping tracks give at least their friction, which the blade and their own ruts take up.
    CHECK(deep.track_load > weight / 2);
    CHECK(deep.track_resistance - deep.blade.force.x > deep.track_load * std::tan(btRadians(29)));
  }
}

TEST_CASE("a blade has no drive") {
  World world({}, 60);
  const Dozer dozer(world, origin);
  check_error(world.coupler().drive(dozer.blade, {}), ErrorCode::invalid_argument, "a wheel or a track");
  check_error(world.coupler().speed(dozer.blade), ErrorCode::invalid_argument, "a wheel or a track");
}

}  // namespace
}  // namespace dtc::test
