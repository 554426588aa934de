#pragma once

#include <dtc/ground.hpp>
#include <dtc/mover.hpp>

namespace dtc::mobility {

/// What the surface at one place means to a mover.
struct Footing {
  double top_speed = 0;
  double max_slope = 0;   ///< Negative where it is stuck even on the level.
  double resistance = 0;  ///< A vehicle's, as a share of its weight.
  double terrain = 1;     ///< A walker's, in Pandolf's equation.
};

/// By Bekker's sinkage and resistance, and Mohr and Coulomb's limit of traction.
Footing footing_on_soil(const Mover& mover, const Soil& soil, const Condition& condition, bool loose);
Footing footing_on_road(const Mover& mover, double speed_limit, bool paved);

/// In m/s in plan, up a slope or, if that is negative, down it.
double speed_on(const Mover& mover, const Footing& footing, double slope, double fatigue);

}  // namespace dtc::mobility
