#pragma once

#include <dtc/ground.hpp>
#include <dtc/mobility.hpp>

#include "services/base/gravity.hpp"

namespace dtc::mobility {

/// What the surface at one place means to a mover.
struct Footing {
  double top_speed = 0;
  double max_slope = 0;                       ///< Negative where it is stuck even on the level.
  double resistance = 0;                      ///< A vehicle's, as a share of its weight.
  double terrain = 1;                         ///< A walker's, in Pandolf's equation.
  double grip = 0.7;                          ///< The most shear, as a share of the load.
  bool is_wintry = false;                     ///< On snow or ice, the grip limits the side slope too.
  Hindrance stuck_in = Hindrance::soft_soil;  ///< The cause, if it is stuck.
};

/// N
inline double weight_of(const Mover& mover) {
  return mover.mass * gravity;
}

/// Of the tyres or the running gear themselves.
inline double inner_resistance(const Mover& mover) {
  return mover.gait == Gait::tracks ? 0.04 : 0.02;
}

/// By Bekker's sinkage and resistance, and Mohr and Coulomb's limit of traction. A `bed` of packed snow, in
/// m, spreads the load.
Footing footing_on_soil(const Mover& mover, const Soil& soil, const Condition& condition, bool loose,
                        double bed);
Footing footing_on_road(const Mover& mover, double speed_limit, bool paved);

/// In m/s in plan, up a slope or, if that is negative, down it.
double speed_on(const Mover& mover, const Footing& footing, double slope, double fatigue);

}  // namespace dtc::mobility
