#pragma once

#include <dtc/effects.hpp>

namespace dtc::environment {

inline constexpr double fastest_effect = 3000;  ///< m/s

Status validate_colour(const Colour& colour);
Status validate_extinction(const Bands& extinction);
Status validate(const Effect& effect);
Status validate(const EntityReport& entity);

/// s by the clock at which it stops burning, and at which nothing is left of it.
double burnt_out(const Effect& effect);
double end_of(const Effect& effect);

}  // namespace dtc::environment
