#include "services/environment/daylight.hpp"

#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"
#include "services/environment/cloud_layers.hpp"
#include "services/environment/ephemeris.hpp"

namespace dtc::environment {
namespace {

// The clear sky is that of US Naval Observatory Circular 171. Angles are in degrees.
constexpr double sun_lux = 133'775;
constexpr double night_lux = 0.0005;
constexpr double solar_constant = 1361;  // W/m2
constexpr double cirrus_depth = 1.2;     // Optical, straight up.

// The circular ends refraction at once when the disc has set. Here it fades, so that dusk has no step.
double refracted(double elevation) {
  constexpr double set = -5.0 / 6;
  constexpr double faded = -2;
  const double held = std::max(elevation, set);
  const double lift = 1 / (60 * std::tan(radians(held + 8.6 / (held + 4.42))));
  return elevation + lift * std::clamp((elevation - faded) / (set - faded), 0.0, 1.0);
}

double air_mass(double altitude) {
  constexpr double x = 753.66156;  // The Earth's radius, in heights of a uniform atmosphere.
  const double cosine = std::sqrt(1 - square(x * std::cos(radians(altitude)) / (x + 1)));
  return x * (cosine - std::sin(radians(altitude))) + cosine;
}

// Above the atmosphere.
double moon_lux(const Sky& sky) {
  const double cosine = std::clamp(dot(sky.sun.direction, sky.moon.direction), -1.0, 1.0);
  const double elongation = std::max(std::acos(cosine), 1e-6);
  const double phase = 0.892 * std::exp(-3.343 / std::pow(std::tan(elongation / 2), 0.632)) +
                       0.0344 * (std::sin(elongation) - elongation * cosine);
  return 0.418 * phase / (1 - 0.005 * cosine - 0.03 * std::sin(radians(refracted(sky.moon.elevation))));
}

/// The optical depth, straight up, of fog and of more aerosol than a clear day has.
double murk_of(const Weather& weather) {
  const double excess = std::max(aerosol_extinction(weather) - aerosol_extinction({}), 0.0);
  return excess * aerosol_height + extinction_of_range(weather.fog_range) * weather.fog_height;
}

double fogginess(const Weather& weather) {
  return -std::expm1(-murk_of(weather) / 2);
}

/// The light on level ground as a share of a clear sky's.
double dimming(const Weather& weather, double sine) {
  return std::min(flux_through_layers(weather, fogginess(weather), sine) / flux_through_layers({}, 0, sine),
                  1.0);
}

/// Luminances over the sky's mean, when what lights it is at some elevation. They were chosen by eye.
struct Palette {
  double elevation;
  Colour zenith;
  Colour horizon;
  Colour glow;
};

constexpr std::array<Palette, 7> clear_palettes{{
    {-18, {0.5F, 0.7F, 1.4F}, {0.9F, 1.1F, 1.6F}, {0.2F, 0.3F, 0.4F}},
    {-9, {0.2F, 0.4F, 1.3F}, {0.4F, 0.55F, 1.2F}, {3.5F, 2.2F, 1.2F}},
    {-3, {0.25F, 0.45F, 1.2F}, {0.8F, 0.75F, 1.2F}, {6.5F, 2.2F, 0.3F}},
    {1, {0.28F, 0.48F, 1.05F}, {1.4F, 1.1F, 1.2F}, {7, 2.8F, 0.4F}},
    {7, {0.24F, 0.46F, 1}, {1.5F, 1.5F, 1.6F}, {4, 2.6F, 1}},
    {20, {0.24F, 0.5F, 1.15F}, {1.3F, 1.6F, 2}, {1.6F, 1.3F, 0.8F}},
    {90, {0.34F, 0.66F, 1.45F}, {1.15F, 1.45F, 1.9F}, {0, 0, 0}},
}};
constexpr Palette grey_palette{0, {1.12F, 1.15F, 1.2F}, {0.78F, 0.8F, 0.84F}, {0, 0, 0}};

void add(Colour& sum, const Colour& colour, double amount) {
  for (std::size_t i = 0; i < 3; ++i) sum[i] += static_cast<float>(colour[i] * amount);
}

/// Paints the sky with scattered light, of so many lux.
void paint(Sky& sky, const Palette& palette, double lux, bool glows) {
  const double mean = lux / std::numbers::pi;
  add(sky.zenith, palette.zenith, mean);
  add(sky.horizon, palette.horizon, mean);
  if (glows) add(sky.glow, palette.glow, mean);
}

void paint_clear(Sky& sky, double elevation, double lux, bool glows) {
  std::size_t above = 1;
  while (above + 1 < clear_palettes.size() && clear_palettes[above].elevation < elevation) ++above;
  const Palette& low = clear_palettes[above - 1];
  const Palette& high = clear_palettes[above];
  const double share = std::clamp((elevation - low.elevation) / (high.elevation - low.elevation), 0.0, 1.0);
  paint(sky, low, lux * (1 - share), glows);
  paint(sky, high, lux * share, glows);
}

// The sky stays blue between scattered clouds, which are drawn on it.
double greyness(const Weather& weather) {
  const double open = (1 - std::pow(weather.low_cover, 4)) * (1 - std::pow(weather.middle_cover, 4));
  return 1 - open * (1 - 0.4 * square(weather.high_cover)) * (1 - fogginess(weather));
}

// White from the zenith. A longer way through the air takes more of the green and blue than of the red.
Colour beam_colour(double mass) {
  return {1, static_cast<float>(std::exp(-0.05 * (mass - 1))),
          static_cast<float>(std::exp(-0.15 * (mass - 1)))};
}

double clear_beam_of(double lux, double mass) {
  return lux * std::exp(-0.21 * mass);
}

/// The share of a clear sky's beam that the horizon, fog and thick haze leave.
double unhidden(double altitude, const Weather& weather) {
  constexpr double disc = 0.53;
  return std::clamp(altitude / disc + 0.5, 0.0, 1.0) * std::exp(-murk_of(weather) * air_mass(altitude));
}

/// Adds the light of the sun or the moon, which gives so many lux above the atmosphere.
void shine(Sky& sky, Luminary& luminary, double lux, const Weather& weather) {
  const double altitude = refracted(luminary.elevation);
  const double sine = std::sin(radians(altitude));
  const double rise = std::max(sine, 0.0);
  const double mass = air_mass(altitude);
  const double clear_beam = clear_beam_of(lux, mass);
  const double clear_diffuse = lux * 0.0289 * std::exp(-0.042 * mass) * (1 + radians(altitude + 90) * sine);
  const double total = (clear_beam * rise + clear_diffuse) * dimming(weather, rise);

  const double gaps = (1 - weather.low_cover) * (1 - weather.middle_cover) *
                      (1 + weather.high_cover * std::expm1(-cirrus_depth * mass));
  luminary.illuminance = clear_beam * gaps * unhidden(altitude, weather);
  luminary.colour = beam_colour(std::max(air_mass(std::max(altitude, 0.0)), 1.0));
  const double diffuse = std::max(total - luminary.illuminance * rise, 0.0);
  sky.illuminance += total;
  sky.diffuse += diffuse;

  const double grey = greyness(weather);
  paint_clear(sky, luminary.elevation, clear_diffuse * (1 - grey), &luminary == &sky.sun);
  paint(sky, grey_palette, diffuse * grey, false);
}

// Prata's emissivity of a clear sky. Clouds and fog close a share of what that leaves open, the higher the
// less.
double longwave_of(const Weather& weather) {
  const double kelvin = weather.temperature + zero_celsius;
  const double water = 0.465 * vapour_pressure(weather.temperature, weather.humidity) / kelvin;  // cm
  const double window = (1 + water) * std::exp(-std::sqrt(1.2 + 3 * water));
  const double open = (1 - 0.9 * weather.low_cover) * (1 - 0.7 * weather.middle_cover) *
                      (1 - 0.25 * weather.high_cover) * (1 - square(fogginess(weather)));
  return (1 - window * open) * stefan_boltzmann * square(square(kelvin));
}

}  // namespace

double unclouded_beam(const Sky& sky, const Luminary& luminary, const Weather& weather) {
  const double altitude = refracted(luminary.elevation);
  const double lux = &luminary == &sky.sun ? sun_lux : moon_lux(sky);
  return clear_beam_of(lux, air_mass(altitude)) * unhidden(altitude, weather);
}

void add_light(Sky& sky, const Weather& weather) {
  const double stars = night_lux * dimming(weather, 0.5);
  const double grey = greyness(weather);
  sky.illuminance = sky.diffuse = stars;
  sky.zenith = sky.horizon = sky.glow = {};
  paint(sky, clear_palettes.front(), stars * (1 - grey), false);
  paint(sky, grey_palette, stars * grey, false);
  shine(sky, sky.sun, sun_lux, weather);
  shine(sky, sky.moon, moon_lux(sky), weather);

  const double sine = std::max(std::sin(radians(sky.sun.elevation)), 0.0);
  sky.shortwave = solar_constant * square(astronomical_unit / sky.sun.distance) * sine *
                  flux_through_layers(weather, fogginess(weather), sine);
  sky.longwave = longwave_of(weather);
}

}  // namespace dtc::environment
