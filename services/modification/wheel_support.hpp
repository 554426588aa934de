#pragma once

// How deep a wheel sinks, and what holds it up. The soil under it is one spring in series with Bekker's law,
// integrated over the arc, so the force does not ripple as posts come and go.

#include "services/modification/terramechanics.hpp"

namespace dtc {

/// What the soil under a wheel remembers from step to step. Depths are in m, from the ground as the wheel
/// found it.
struct Support {
  double dug = 0;  ///< Soil that slip has carried away. The depths below start under it.
  double sinkage = 0;
  double set = 0;         ///< The part of the sinkage that stays when the load goes.
  double rear_share = 0;  ///< The load on the rear arc over that on the front: 1 pressed in, 0 rolling.
  double deflection = 0;  ///< Of the tyre.
  double force = 0;       ///< N along the normal
  double resistance = 0;  ///< N
  double stiffness = 0;   ///< N/m
  double damping = 0;     ///< N s/m
};

struct SupportInput {
  const Wheel& wheel;
  PressureLaw law;
  double elastic_modulus;
  double soft_depth;  ///< m down to what does not yield.
  double rolled;      ///< m along the ground in this step.
  double crust_load;  ///< N below which nothing yields.
};

/// For a wheel whose unloaded rim is `depth` below the ground, and goes down at `speed`.
Support support_at_depth(const Support& before, const SupportInput& input, double depth, double speed);

/// For a wheel that presses with this force.
Support support_under_load(const Support& before, const SupportInput& input, double load);

}  // namespace dtc
