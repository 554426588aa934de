#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "samples/bullet/world.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {

inline constexpr double g = 9.80665;
inline constexpr std::array rates{60.0, 500.0};

/// Tilts the ground to rise eastwards, and gives a place on it that faces `bearing` degrees left of uphill.
inline btTransform on_slope(sample::World& world, double degrees, double bearing = 0) {
  const double gradient = std::tan(btRadians(degrees));
  must(world.core().set_command(heights_from([=](double x, double /*y*/) { return gradient * x; })));
  return btTransform(btQuaternion({0, 1, 0}, -btRadians(degrees)) *
                     btQuaternion({0, 0, 1}, btRadians(bearing)));
}

inline btVector3 total_force(sample::World& world, std::span<const ModifierId> ids) {
  btVector3 sum(0, 0, 0);
  for (const ModifierId id : ids) {
    const Vec3 force = must(world.core().reaction(id)).force;
    sum += btVector3(force.x, force.y, force.z);
  }
  return sum;
}

struct Unrest {
  double drift = 0;       ///< m
  double peak_speed = 0;  ///< m/s, of the centre or of a point 3 m from it.
};

/// Watches a body at every substep.
inline Unrest watch(sample::World& world, const btRigidBody& body, double seconds, double rate) {
  const btVector3 start = body.getCenterOfMassPosition();
  Unrest unrest;
  for (int i = 0; i < seconds * rate; ++i) {
    world.run(1 / rate);
    unrest.drift = std::max(unrest.drift, body.getCenterOfMassPosition().distance(start));
    unrest.peak_speed = std::max(
        {unrest.peak_speed, body.getLinearVelocity().length(), 3 * body.getAngularVelocity().length()});
  }
  return unrest;
}

/// Checks that a vehicle neither creeps nor trembles, and that its gear bears its weight.
inline Unrest check_rest(sample::World& world, const btRigidBody& body, std::span<const ModifierId> gear,
                         double weight, double seconds, double rate) {
  const Unrest unrest = watch(world, body, seconds, rate);
  CHECK(unrest.drift < 1e-4);
  CHECK(unrest.peak_speed < 1e-3);
  CHECK(total_force(world, gear).distance({0, 0, weight}) < 1e-5 * weight);
  return unrest;
}

/// Calls `park(world, place)` facing up, across and down a slope of 15 degrees, and prints the worst unrest.
void park_each_way(const std::string& soil, double rate, const auto& park) {
  Unrest worst;
  for (const double bearing : {0, 90, 180}) {
    INFO(soil, " at ", rate, " Hz, ", bearing, " degrees from uphill");
    sample::World world({.strata = {{soil}}}, rate);
    const Unrest unrest = park(world, on_slope(world, 15, bearing));
    worst = {std::max(worst.drift, unrest.drift), std::max(worst.peak_speed, unrest.peak_speed)};
  }
  MESSAGE(soil, ", ", rate, " Hz: drift ", worst.drift * 1e3, " mm, peak ", worst.peak_speed * 1e3, " mm/s");
}

}  // namespace dtc::test
