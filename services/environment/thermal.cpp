// Soil takes the temperature at which radiation balances what it gives to the air, to vapour and to the
// depths. Snow and ice have the snowpack's.

#include "services/environment/thermal.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"
#include "services/environment/daylight.hpp"
#include "services/environment/shadows.hpp"

namespace dtc::environment {
namespace {

constexpr double soil_emissivity = 0.95;
constexpr double snow_emissivity = 0.98;
constexpr double hiding_snow = 0.02;  // m

struct Spot {
  const Soil& soil;
  const GroundSample& ground;
  const Condition& condition;
  const Weather& weather;
  double shortwave;  // W/m2 that fall on it, as is the next.
  double longwave;
};

double black_body(double celsius) {
  return stefan_boltzmann * square(square(celsius + zero_celsius));
}

/// W/(m2 K) into the depths: the thermal inertia, times the root of the day's angular frequency.
double conductance_of(const Spot& spot) {
  constexpr double root_frequency = 0.00853;
  constexpr double deep_loose = 0.05;  // m that the day's heat hardly passes.
  const double solid = spot.soil.hard ? 2000 : std::lerp(800, 1800, spot.condition.wetness);
  return root_frequency * solid * (1 - 0.5 * std::min(spot.ground.loose / deep_loose, 1.0));
}

double soil_temperature(const Spot& spot) {
  const Weather& weather = spot.weather;
  const bool is_frozen = spot.condition.frost_depth > 0;
  const double albedo = 0.6 * luminance_of(spot.soil.colour) * (1 - 0.45 * spot.condition.wetness);
  // McAdams's coefficient, in the wind at 2 m.
  const double convection = 5.7 + 3.8 * 0.75 * std::hypot(weather.wind_east, weather.wind_north);
  const double evaporation = is_frozen ? 0 : spot.condition.wetness * convection / psychrometric;
  const double vapour = vapour_pressure(weather.temperature, weather.humidity);
  const double gain = (1 - albedo) * spot.shortwave + soil_emissivity * spot.longwave;
  const double conductance = convection + conductance_of(spot);
  double low = -150;
  double high = 150;
  for (int i = 0; i < 20; ++i) {
    const double middle = (low + high) / 2;
    const double loss = soil_emissivity * black_body(middle) + conductance * (middle - weather.temperature) +
                        evaporation * (vapour_pressure(middle, 100) - vapour);
    (loss < gain ? low : high) = middle;
  }
  return is_frozen ? std::min(low, 0.0) : low;
}

double shortwave_on(const Outdoors& outdoors, const Tableau& tableau, const Vec3& at, const Vec3& normal) {
  const Sky& sky = outdoors.sky();
  if (!(sky.shortwave > 0 && sky.illuminance > 0)) return 0;
  const double facing = std::max(dot(normal, sky.sun.direction), 0.0);
  const double lux = sky.diffuse * (1 + normal.z) / 2 + facing * beam_at(outdoors, tableau, sky.sun, at);
  return sky.shortwave * lux / sky.illuminance;
}

ThermalSample glow_of(double temperature, double emissivity, double longwave) {
  const double of_sky = std::sqrt(std::sqrt(longwave / stefan_boltzmann));
  const auto in = [&](Band band) {
    return std::lerp(heat_of(band, of_sky), heat_of(band, temperature + zero_celsius), emissivity);
  };
  return {temperature, in(Band::mid_ir), in(Band::far_ir)};
}

ThermalSample mixed(const ThermalSample& a, const ThermalSample& b, double share) {
  return {std::lerp(a.temperature, b.temperature, share), std::lerp(a.mid_ir, b.mid_ir, share),
          std::lerp(a.far_ir, b.far_ir, share)};
}

}  // namespace

Status read_thermal(const Outdoors& outdoors, std::span<const Vec2> at, std::span<ThermalSample> samples) {
  std::ranges::fill(samples, ThermalSample{});
  const Land& land = outdoors.land();
  const Winter winter = land.winter();
  std::vector<GroundSample> grounds(at.size());
  std::vector<Condition> conditions(at.size());
  std::vector<SnowSample> snows(at.size());
  Status status = first_failure({land.samples(at, grounds), land.conditions(at, conditions),
                                 winter.has_rules ? land.snow(at, snows) : Status{}});
  if (!status) return status;
  const std::optional<Tide> tide = land.tide();
  const std::shared_ptr<const Tableau> tableau = outdoors.tableau();
  for (std::size_t i = 0; i < at.size(); ++i) {
    const GroundSample& ground = grounds[i];
    const bool waits = ground.presence == Presence::pending || snows[i].presence == Presence::pending;
    if (waits) status = pending();
    const bool is_flooded = tide && ground.height < tide->level && snows[i].ice == 0;
    if (waits || ground.presence != Presence::ground || is_flooded) continue;
    const Vec3 place = with_z(at[i], ground.height);
    const Outdoors::Reading lock = outdoors.read();
    const Weather& weather = outdoors.weather().at(place);
    // Without a model of the sky, it is as warm as the air.
    const double longwave =
        outdoors.sky().longwave > 0 ? outdoors.sky().longwave : black_body(weather.temperature);
    const double hidden = snows[i].ice > 0 ? 1 : std::min(snows[i].depth / hiding_snow, 1.0);
    samples[i] = glow_of(winter.surface_temperature, snow_emissivity, longwave);
    if (hidden == 1) continue;
    const double soil = soil_temperature({land.soils()[ground.soil], ground, conditions[i], weather,
                                          shortwave_on(outdoors, *tableau, place, ground.normal), longwave});
    samples[i] = mixed(glow_of(soil, soil_emissivity, longwave), samples[i], hidden);
  }
  return status;
}

}  // namespace dtc::environment
