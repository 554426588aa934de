#pragma once

#include <array>

#include "samples/bullet/world.hpp"

namespace sample {

/// A 5 t truck with four driven wheels, whose tyres are its only springs.
class Truck {
 public:
  static constexpr double mass = 5000;
  static constexpr double wheelbase = 3.6;
  static constexpr double gauge = 2;
  static constexpr double wheel_inertia = 15;
  static constexpr double height = 1;  ///< Of the centre of mass, on unloaded tyres.
  static constexpr dtc::Wheel tyre{.radius = 0.55, .width = 0.4, .tyre_stiffness = 4e5, .tyre_damping = 1e4};

  /// `place` is on the ground, under its middle. It starts with its brakes on.
  Truck(World& world, const btTransform& place, const dtc::Wheel& wheel = tyre);

  /// The torque is each wheel's, and only the front ones steer.
  void drive(const dtc::bullet::Drive& drive);
  void brake() { drive({.torque = 12'000}); }

  btRigidBody& body;
  std::array<dtc::ModifierId, 4> wheels;  ///< Front left, front right, rear left, rear right.

 private:
  dtc::bullet::Coupler& coupler_;
};

}  // namespace sample
