#pragma once

#include <dtc/mover.hpp>

namespace dtc::mobility {

/// The speed at which a walker spends what its fatigue allows: Pandolf's equation, solved for the speed.
double walking_speed(const Mover& walker, double slope, double terrain, double fatigue);

}  // namespace dtc::mobility
