#pragma once

// What is in the air, as the models of light and haze both see it. Extinctions are per m, at 0.55
// micrometres and at the ground's level.

#include <algorithm>
#include <cmath>

#include <dtc/weather.hpp>

namespace dtc::environment {

inline constexpr double zero_celsius = 273.15;  ///< K
inline constexpr double stefan_boltzmann = 5.670374e-8;
inline constexpr double psychrometric = 66;  ///< Pa/K
/// Rayleigh's scattering at sea level, as in LOWTRAN 7.
inline constexpr double air_extinction = 0.01159e-3;
/// m of height over which an aerosol thins to 1/e.
inline constexpr double aerosol_height = 1200;

/// Koschmieder's law: the range is where 2 % of a contrast is left.
constexpr double extinction_of_range(double range) {
  return 3.912 / range;
}

inline double aerosol_extinction(const Weather& weather) {
  if (weather.aerosol == Aerosol::none) return 0;
  return std::max(extinction_of_range(weather.meteorological_range) - air_extinction, 0.0);
}

/// In every band. Rain's is LOWTRAN 7's, for Marshall and Palmer's drops; snow's is unverified.
inline double falling_extinction(const Weather& weather) {
  return (weather.rain > 0 ? 0.365e-3 * std::pow(weather.rain, 0.63) : 0) +
         (weather.snowfall > 0 ? 2.5e-3 * std::pow(weather.snowfall, 0.8) : 0);
}

/// Pa, by Magnus's formula, from degrees Celsius and per cent.
inline double vapour_pressure(double temperature, double humidity) {
  return 6.112 * humidity * std::exp(17.62 * temperature / (243.12 + temperature));
}

}  // namespace dtc::environment
