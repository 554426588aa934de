#pragma once

// The soil under a track, a foot or a mesh: at each post, a spring in series with Bekker's law.

#include "services/modification/imprint.hpp"
#include "services/modification/terramechanics.hpp"
#include "services/modification/underside.hpp"

namespace dtc {

/// Lengths are in m, from the ground as the pad found it.
struct PadPost {
  Touch touch;
  Imprint::Mark mark;
  double depth = 0;   ///< Of the unloaded underside.
  double memory = 0;  ///< Sinkage by earlier passes.
  double floor = 0;   ///< Down to a hard stratum.

  // From `bear`.
  double pressure = 0;
  double sinkage = 0;
  double set = 0;
};

struct PadLaw {
  PressureLaw law;
  double elastic_modulus = 0;  ///< Pa/m of the soil
  double give = 0;             ///< m/Pa of the suspension
  double crust = 0;            ///< Pa below which nothing yields.
  double deepest = 0;          ///< m: deeper counts as this deep.

  /// Pa/m of both springs in series.
  double stiffness() const { return elastic_modulus / (1 + elastic_modulus * give); }
};

/// Sets each post's pressure, sinkage and set for a pad that is `lower` metres further down. Returns the
/// force.
double bear(std::span<PadPost> posts, const PadLaw& law, double lower);

/// The work, per metre moved along `direction`, of making the rut: each lane's at its deepest.
double rut_resistance(std::span<const PadPost> posts, const PadLaw& law, Vec2 direction, double width);

}  // namespace dtc
