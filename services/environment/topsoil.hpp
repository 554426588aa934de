#pragma once

// Water and frost in the top of the soil.

#include <dtc/ground.hpp>
#include <dtc/weather.hpp>

namespace dtc::environment {

inline constexpr double saturating_water = 30;  ///< mm
inline constexpr double deepest_frost = 3;      ///< m

/// In floats, as its record is, so that whichever core carries on gets the same.
struct Topsoil {
  float water = 0;  ///< mm more than the soil has as it is described.
  float frost = 0;  ///< m down to the bottom of the frozen layer,
  float thaw = 0;   ///< and to its top.
  friend bool operator==(const Topsoil&, const Topsoil&) = default;
};

/// What acts on all the soil alike, for a while.
struct Exposure {
  double duration = 0;   ///< s
  double shortwave = 0;  ///< W/m2
  double snow = 0;       ///< m that lie on it.
  double melt = 0;       ///< mm/h that run out of the snow.
};

Topsoil weathered(const Topsoil& soil, const Weather& weather, const Exposure& exposure);
Condition condition_of(const Topsoil& soil);

}  // namespace dtc::environment
