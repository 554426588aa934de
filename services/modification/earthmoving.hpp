#pragma once

// The fundamental earthmoving equation, after Reece and McKyes: a blade shears off a wedge of soil along the
// plane that takes the least force.

namespace dtc {

/// SI units, and radians.
struct Cut {
  double depth = 0;
  double rake = 0;
  double tool_friction = 0;
  double soil_friction = 0;
  double unit_weight = 0;  ///< N/m3
  double cohesion = 0;
  double surcharge = 0;  ///< Pa on the ground before the blade
};

struct Wedge {
  double length = 0;  ///< Along the surface, per depth.
  double weight_factor = 0;
  double cohesion_factor = 0;

  /// Per width, on the blade's face. It leans from the face's normal by the tool's friction.
  double force(const Cut& cut) const {
    return cut.depth * ((cut.unit_weight * cut.depth + 2 * cut.surcharge) * weight_factor +
                        cut.cohesion * cohesion_factor);
  }
};

Wedge weakest_wedge(const Cut& cut);

}  // namespace dtc
