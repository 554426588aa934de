#pragma once

#include <array>

#include "samples/bullet/world.hpp"

namespace sample {

/// An 18 t dozer, with a straight blade.
class Dozer {
 public:
  static constexpr double mass = 18'000;
  static constexpr double gauge = 1.9;
  static constexpr double height = 1;   ///< Of the centre of mass.
  static constexpr double reach = 2.4;  ///< From there forward to the blade.
  static constexpr dtc::Track track{.length = 3,
                                    .width = 0.6,
                                    .suspension_stiffness = 1e7,
                                    .suspension_damping = 2e5,
                                    .grouser_height = 0.05};
  static constexpr dtc::Blade mouldboard{.width = 3.2, .height = 1.2};

  /// `place` is on the ground, under its middle. It starts with its brakes on and its blade up.
  Dozer(World& world, const btTransform& place);

  /// The speeds of the belts, in m/s.
  void drive(double left, double right);
  /// Takes a second to bring the cutting edge to this height above the soles of the tracks.
  void set_blade(double above);

  btRigidBody& body;
  std::array<dtc::ModifierId, 2> tracks;  ///< Left, right.
  dtc::ModifierId blade;

 private:
  dtc::bullet::Coupler& coupler_;
};

}  // namespace sample
