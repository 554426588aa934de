#pragma once

#include <dtc/sky.hpp>

namespace dtc::environment {

inline constexpr double astronomical_unit = 149'597'870'700;  ///< m

/// A sky with the time, the places of the sun and moon, and the moon's phase, but no light. Both arguments
/// must be valid.
Sky place_luminaries(const GeoOrigin& geo_origin, double time);

}  // namespace dtc::environment
