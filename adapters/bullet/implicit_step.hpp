#pragma once

// One linearly implicit step of a rigid body on the ground, with its wheels and belts. It adds to the core's
// forces only the change that it expects within the step, so rest and steady motion are exact.

#include <LinearMath/btMatrix3x3.h>

#include "adapters/bullet/footing.hpp"

namespace dtc::bullet {

struct FreeBody {
  btVector3 inverse_mass;  ///< Along each axis.
  btMatrix3x3 inverse_inertia;
  Spatial drift;  ///< The change of velocity that all other forces make in the step.
};

/// The ground's impulse on the body during the step.
Spatial implicit_step(const FreeBody& body, std::span<Footing> footings, double step);

}  // namespace dtc::bullet
