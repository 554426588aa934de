#include "services/environment/topsoil.hpp"

#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"

namespace dtc::environment {
namespace {

/// mm/h from saturated, bare soil, by Penman's equation. Of the sunlight, 55 % is taken to be net radiation.
double evaporation(const Weather& weather, double shortwave) {
  constexpr double latent_heat = 2.45e6;
  const double saturation = vapour_pressure(weather.temperature, 100);
  const double slope = 4283 * saturation / square(243.12 + weather.temperature);
  const double wind = 0.75 * std::hypot(weather.wind_east, weather.wind_north);  // At 2 m.
  const double by_sun = 0.55 * shortwave * 3600 / latent_heat;
  const double by_air = 2.6 / 24 * (1 + 0.54 * wind) * saturation / 1000 * (1 - weather.humidity / 100);
  return (slope * by_sun + psychrometric * by_air) / (slope + psychrometric);
}

/// A bucket, which loses water in proportion to what it holds.
double water_after(const Topsoil& soil, const Weather& weather, const Exposure& exposure) {
  constexpr double drainage = 0.3;  // mm/h when it is full: our estimate.
  const double hours = exposure.duration / 3600;
  const double gain = weather.rain + exposure.melt;
  const bool is_covered = exposure.snow > 0.02 || (soil.frost > 0 && soil.thaw == 0);
  const double loss =
      (soil.frost > 0 ? 0 : drainage) + (is_covered ? 0 : evaporation(weather, exposure.shortwave));
  const double rate = loss / saturating_water;
  const double water = rate > 0 ? soil.water - (gain / rate - soil.water) * std::expm1(-rate * hours)
                                : soil.water + gain * hours;
  return water < 0.05 && gain == 0 ? 0 : std::min(water, saturating_water);
}

/// Stefan's law for the depth of a front, with the air's and the snow's resistance to heat above the soil's.
double advanced(double depth, double degrees, double water, const Exposure& exposure) {
  constexpr double conductivity = 1.6;  // W/(m K), as for the snow.
  constexpr double of_snow = 0.2;
  constexpr double surface = 15;                                               // W/(m2 K)
  const double latent_heat = 334e6 * (0.15 + 0.2 * water / saturating_water);  // J/m3
  const double above = conductivity * (1 / surface + exposure.snow / of_snow);
  const double squared = square(depth + above) + 2 * conductivity * degrees * exposure.duration / latent_heat;
  return std::clamp(std::sqrt(std::max(squared, 0.0)) - above, 0.0, deepest_frost);
}

}  // namespace

Topsoil weathered(const Topsoil& soil, const Weather& weather, const Exposure& exposure) {
  const double water = water_after(soil, weather, exposure);
  double frost = soil.frost;
  double thaw = soil.thaw;
  if (weather.temperature < 0 && thaw == 0) {
    frost = advanced(frost, -weather.temperature, water, exposure);
  } else if (frost > 0 && (weather.temperature < 0 || exposure.snow <= 0.02)) {
    thaw = advanced(thaw, weather.temperature, water, exposure);
    if (thaw >= frost) frost = thaw = 0;
  }
  return {static_cast<float>(water), static_cast<float>(frost), static_cast<float>(thaw)};
}

Condition condition_of(const Topsoil& soil) {
  constexpr double deep_mud = 0.1;  // m of thawed soil, under which a crust is no help.
  return {soil.water / saturating_water, (soil.frost - soil.thaw) * std::max(1 - soil.thaw / deep_mud, 0.0)};
}

}  // namespace dtc::environment
