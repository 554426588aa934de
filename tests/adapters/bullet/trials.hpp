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

}  // namespace dtc::test
