// One layer of snow under a surface energy balance. Constants marked FSM are those of the Factorial Snow
// Model (Essery 2015, Geosci. Model Dev. 8) and its second version. None was fitted here.

#include "services/snow/pack_physics.hpp"

#include <algorithm>
#include <cmath>

#include "services/base/gravity.hpp"

namespace dtc {
namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;
constexpr double kelvin = 273.15;
constexpr double stefan_boltzmann = 5.67e-8;
constexpr double fusion = 0.334e6;       // J/kg
constexpr double sublimation = 2.835e6;  // J/kg
constexpr double air_heat = 1005;        // J/kg/K, as are the next three.
constexpr double ice_heat = 2100;
constexpr double water_heat = 4180;
constexpr double air_constant = 287;
constexpr double ice_density = 917;
constexpr double water_density = 1000;

constexpr double fresh_density = 100;  // FSM, as are the next three.
constexpr double fresh_albedo = 0.85;
constexpr double old_albedo = 0.5;
constexpr double retained_water = 0.03;  // Of the pores' volume.
constexpr double exchange = 0.002;       // The bulk transfer coefficient of heat and vapour over snow.
constexpr double ground_heat = 2;        // W/m2: US Army Corps of Engineers 1956, Snow Hydrology.
constexpr double trace = 1e-6;           // kg/m2, below which a pack is gone.

constexpr double vegetation_area = 4;                      // m2/m2, of a closed stand of conifers.
constexpr double canopy_capacity = 4.4 * vegetation_area;  // kg/m2: FSM.

/// kg/kg in saturated air, by Magnus's formula with the WMO's coefficients.
double saturation(double celsius, double pressure, bool over_ice) {
  const double power = over_ice ? 22.46 * celsius / (272.62 + celsius) : 17.62 * celsius / (243.12 + celsius);
  return 0.622 * 611.2 * std::exp(power) / pressure;
}

double density_of(const Snowpack& pack) {
  return (pack.frozen + pack.liquid) / pack.depth;
}

void age_albedo(Snowpack& pack, const SnowWeather& spell) {
  const double decay = 1 / ((pack.surface_temperature < 0 ? 1000 : 100) * hour);
  const double renewal = spell.snowfall / hour / 10;  // FSM: 10 kg/m2 renew it.
  const double limit = (old_albedo * decay + fresh_albedo * renewal) / (decay + renewal);
  pack.albedo = limit + (pack.albedo - limit) * std::exp(-(decay + renewal) * spell.duration);
}

struct Fluxes {
  double heat;    // W/m2 into the snow.
  double vapour;  // kg/m2/s out of it.
};

Fluxes fluxes_at(double surface, double albedo, const SnowWeather& spell) {
  const double air = spell.pressure / (air_constant * (spell.temperature + kelvin));
  const double mixing = air * exchange * spell.wind_speed;
  const double vapour =
      mixing * (saturation(surface, spell.pressure, true) -
                spell.humidity / 100 * saturation(spell.temperature, spell.pressure, false));
  const double squared = (surface + kelvin) * (surface + kelvin);
  const double radiation =
      (1 - albedo) * spell.shortwave + spell.longwave - stefan_boltzmann * squared * squared;
  return {radiation + mixing * air_heat * (spell.temperature - surface) - sublimation * vapour, vapour};
}

/// The temperature, at most 0, at which the surface conducts to the middle of the pack all that it gains.
double balance_surface(const Snowpack& pack, const SnowWeather& spell) {
  const double conductivity = 2.224 * std::pow(density_of(pack) / water_density, 1.885);  // Yen 1981
  // The second term is the pack's own warming within the step, which keeps a thin one stable.
  const double resistance = pack.depth / 2 / conductivity + spell.duration / (ice_heat * pack.frozen);
  const auto surplus = [&](double surface) {
    return fluxes_at(surface, pack.albedo, spell).heat - (surface - pack.temperature) / resistance;
  };
  // The surplus is concave and falls, so Newton's method comes down to its root without passing it.
  constexpr double nudge = 1e-4;
  double surface = 0;
  for (int i = 0; i < 20 && surface > coldest_snow; ++i) {
    const double here = surplus(surface);
    if (here > -1e-3) break;
    surface -= here * nudge / (surplus(surface + nudge) - here);
  }
  return std::max(surface, coldest_snow);
}

/// Melt and sublimation take depth with them.
void lose_ice(Snowpack& pack, double mass) {
  const double lost = pack.depth * std::min(1.0, mass / pack.frozen);
  pack.turnover += lost;
  pack.depth -= lost;
  pack.frozen = std::max(0.0, pack.frozen - mass);
}

void exchange_heat(Snowpack& pack, const SnowWeather& spell) {
  pack.surface_temperature = balance_surface(pack, spell);
  const Fluxes fluxes = fluxes_at(pack.surface_temperature, pack.albedo, spell);
  const double rain = spell.rain * spell.duration / hour;
  // J/m2 above those of dry snow at its melting point: negative for the cold content.
  const double heat = ice_heat * pack.frozen * pack.temperature + fusion * (pack.liquid + rain) +
                      water_heat * rain * std::max(spell.temperature, 0.0) +
                      (fluxes.heat + ground_heat) * spell.duration;
  const double liquid = std::max(heat, 0.0) / fusion;
  const double melt = liquid - pack.liquid - rain;
  pack.liquid = liquid;
  pack.frozen += std::max(-melt, 0.0) + std::max(-fluxes.vapour, 0.0) * spell.duration;
  pack.temperature = std::clamp(heat / (ice_heat * pack.frozen), coldest_snow, 0.0);
  lose_ice(pack, std::max(melt, 0.0) + std::max(fluxes.vapour, 0.0) * spell.duration);
}

void drain(Snowpack& pack) {
  const double pores = std::max(0.0, pack.depth - pack.frozen / ice_density);
  pack.liquid = std::min(pack.liquid, retained_water * water_density * pores);
}

/// Anderson's (1976) law as FSM has it: creep under the upper half's weight, and the rounding of new
/// crystals.
void settle(Snowpack& pack, double duration) {
  const double density = density_of(pack);
  const double viscosity = 3.7e7 * std::exp(-pack.temperature / 12.4 + density / 55.6);
  const double rate = gravity * (pack.frozen + pack.liquid) / 2 / viscosity +
                      2.8e-6 * std::exp(pack.temperature / 23.8 - std::max(density - 150, 0.0) / 21.7);
  pack.depth /= 1 + rate * duration;
}

void keep_in_range(Snowpack& pack) {
  const double mass = pack.frozen + pack.liquid;
  pack.depth = std::clamp(pack.depth, mass / densest_snow, mass / lightest_snow);
  if (pack.depth > max_snow_depth) lower_snow(pack, max_snow_depth);
}

void weather_ice(Snowpack& pack, const SnowWeather& spell) {
  if (pack.ice == infinity) return;
  if (spell.temperature < 0) {
    // Stefan's law, in m per root degree-day, for a bare lake and one under snow: CRREL TN 04-3.
    const double growth = std::lerp(0.027, 0.017, std::min(1.0, pack.depth / 0.2));
    const double frost = -spell.temperature * spell.duration / day;
    pack.ice = std::min(thickest_ice, std::sqrt(pack.ice * pack.ice + growth * growth * frost));
  } else if (pack.depth == 0) {
    constexpr double transfer = 20;  // W/m2/K between air and ice: Ashton 1989.
    pack.ice =
        std::max(0.0, pack.ice - transfer * spell.temperature * spell.duration / (ice_density * fusion));
  }
}

/// FSM: it falls off over 240 h, and 0.4 of what melts goes besides. Twigs are as warm as the air.
void unload_canopy(Snowpack& pack, const SnowWeather& spell) {
  const double melt = std::max(0.0, fluxes_at(0, old_albedo, spell).heat) * spell.duration / fusion;
  const double lost = spell.temperature > 0 ? 1.4 * melt / canopy_capacity : 0;
  pack.canopy = std::max(0.0, pack.canopy * std::exp(-spell.duration / (240 * hour)) - lost);
}

}  // namespace

void lay_snow(Snowpack& pack, double depth, double mass) {
  if (pack.depth == 0) pack.albedo = fresh_albedo;
  pack.turnover += depth;
  pack.depth += depth;
  pack.frozen += mass;
  const double cover = 1 - std::exp(-0.5 * vegetation_area);  // Hedstrom and Pomeroy 1998
  pack.canopy = 1 - (1 - pack.canopy) * std::exp(-cover * mass / canopy_capacity);
}

void lower_snow(Snowpack& pack, double depth) {
  if (depth >= pack.depth) return;
  const double share = depth / pack.depth;
  pack.turnover += pack.depth - depth;
  pack.depth = depth;
  pack.frozen *= share;
  pack.liquid *= share;
}

void pass_spell(Snowpack& pack, const SnowWeather& spell) {
  if (const double fall = spell.snowfall * spell.duration / hour; fall > 0) {
    pack.temperature =
        std::lerp(pack.temperature, std::min(spell.temperature, 0.0), fall / (pack.frozen + fall));
    lay_snow(pack, fall / fresh_density, fall);
  }
  if (pack.frozen > trace) {
    age_albedo(pack, spell);
    exchange_heat(pack, spell);
  }
  if (pack.frozen > trace) {
    drain(pack);
    settle(pack, spell.duration);
    keep_in_range(pack);
  } else {
    lower_snow(pack, 0);
    pack.frozen = pack.liquid = 0;
    pack.temperature = pack.surface_temperature = std::min(spell.temperature, 0.0);
  }
  weather_ice(pack, spell);
  unload_canopy(pack, spell);
}

}  // namespace dtc
