#pragma once

// A shape's hold on the ground, and how its force is expected to change within a step.

#include <LinearMath/btVector3.h>

#include <array>
#include <cstddef>
#include <span>

namespace dtc::bullet {

/// A linear and an angular part: velocities, or a force and its moment about the centre of mass.
struct Spatial {
  btVector3 linear{0, 0, 0};
  btVector3 angular{0, 0, 0};
};

/// A point that stands for an equal share of a contact.
struct Spot {
  btVector3 arm{0, 0, 0};       ///< From the centre of mass.
  btVector3 velocity{0, 0, 0};  ///< Of the surface over the ground.
  btVector3 force{0, 0, 0};     ///< Pressure and shear.
  btVector3 trend{0, 0, 0};     ///< How much that force changed in the last step.
  bool rebounds = false;        ///< The step finds that it stops sinking, and unloads elastically.
};

/// A wheel's spin or a belt's run, as a motion of its surface.
struct Rotor {
  double mass = 0;  ///< Zero where nothing turns.
  double speed = 0;
  double target = 0;
  double strength = 0;       ///< The most force that its motor has.
  double load = 0;           ///< The ground's force on it.
  btVector3 tread{0, 0, 0};  ///< The velocity of its spots at unit speed.
};

/// One shape's hold on the ground.
struct Footing {
  Spatial reaction;
  btVector3 normal{0, 0, 1};
  std::array<Spot, 4> spots;
  std::size_t spot_count = 0;
  Rotor rotor;
  bool landing = false;  ///< It was off the ground in the last step.

  // Of each spot.
  double stiffness = 0;
  double damping = 0;
  double shear_stiffness = 0;
  double grip = 0;  ///< The most shear that it bears.

  // What the step finds.
  double foresight = 1;     ///< The steps for which pressure is foreseen.
  double elasticity = 1;    ///< The share of the stiffness that the last step met.
  double speed_change = 0;  ///< Of the rotor.
  int straining = 0;        ///< 1 or -1 while the motor gives all that it has, forward or back.
};

inline std::span<const Spot> spots_of(const Footing& footing) {
  return std::span(footing.spots).first(footing.spot_count);
}

/// What a spot adds to its force, as a linear function of its change of velocity.
struct Response {
  btVector3 normal;
  btVector3 steady{0, 0, 0};  ///< With no change.
  double normal_drag = 0;
  double shear_drag = 0;

  btVector3 drag(const btVector3& change) const {
    return change * shear_drag + normal * (change.dot(normal) * (normal_drag - shear_drag));
  }
};

/// Readies a footing for a step, on a body with this inverse mass along each axis.
void begin_step(Footing& footing, const btVector3& inverse_mass, double step);

/// Marks the spots that turn round if the body's velocity changes by `estimate`. No later estimate takes a
/// mark back, so that an iteration cannot go round in circles.
void mark_rebounds(Footing& footing, const Spatial& estimate);

/// Exact where the body's velocity changes by `estimate`, and the rotor's by `speed_change`.
Response respond(const Footing& footing, const Spot& spot, const Spatial& estimate, double step);

}  // namespace dtc::bullet
