#include "services/environment/haze.hpp"

#include "services/environment/air.hpp"
#include "services/environment/stretches.hpp"

namespace dtc::environment {
namespace {

constexpr DataMask beer_data = mask_of(Datum::meteorological_range, Datum::aerosol, Datum::rain,
                                       Datum::snowfall, Datum::fog_height, Datum::fog_range);
constexpr DataMask band_data =
    beer_data | mask_of(Datum::temperature, Datum::humidity, Datum::pressure, Datum::low_base);

// m of height over which each thins to 1/e.
constexpr double air_height = 8000;
constexpr double vapour_height = 2200;
constexpr double rain_in_cloud = 1000;  // m above the low clouds' base from which rain and snow fall.

/// Amounts along a path. A band holds lines that are soon saturated, so its depth is not in proportion to
/// them.
struct Gases {
  double vapour = 0;     // km g/m3
  double air = 0;        // km at the standard density.
  double continuum = 0;  // km (g/m3)^2 at 296 K: vapour absorbs by meeting itself.
};

struct GasLaw {
  double vapour;
  double vapour_power;
  double air;
  double air_power;
  double continuum;
};

// These two tables are fitted to LOWTRAN 7's tropical and subarctic winter atmospheres: see
// docs/sky-and-haze.md.
constexpr std::array<GasLaw, band_count> gas_laws{{
    {0.0007093, 0.7004, 0.01684, 0.9518, 0},
    {0.02885, 0.4552, 0.004698, 0.7941, 0},
    {0.135, 0.4575, 0.1914, 0.3292, 0},
    {0.02828, 0.6349, 0.008524, 0.5262, 0.000757},
}};

/// The extinction over that at 0.55 micrometres is `saturated` / (100 - humidity)^`swelling`, up to 99 %.
struct AerosolLaw {
  Bands saturated;
  Bands swelling;
};

constexpr std::array<AerosolLaw, 6> aerosol_laws{{
    {},
    {{1.014, 0.625, 0.199, 0.118}, {-0.001, 0.033, 0.181, 0.102}},  // Rural.
    {{0.992, 0.969, 1.010, 0.492}, {-0.003, 0.028, 0.208, 0.315}},  // Maritime.
    {{1.005, 0.664, 0.185, 0.104}, {-0.004, 0.037, 0.098, 0.049}},  // Urban.
    {{0.997, 1.007, 1.082, 1.133}, {}},                             // Advection fog.
    {{0.994, 1.026, 1.288, 0.291}, {}},                             // Radiation fog.
}};

double aerosol_ratio(Aerosol aerosol, Band band, double humidity) {
  const AerosolLaw& law = aerosol_laws[static_cast<std::size_t>(aerosol)];
  const auto index = static_cast<std::size_t>(band);
  return law.saturated[index] * std::pow(std::max(100 - humidity, 1.0), -law.swelling[index]);
}

double gas_depth(const Gases& gases, Band band) {
  const GasLaw& law = gas_laws[static_cast<std::size_t>(band)];
  return law.vapour * std::pow(gases.vapour, law.vapour_power) +
         law.air * std::pow(gases.air, law.air_power) + law.continuum * gases.continuum;
}

// LOWTRAN saturates the air in any rain, but not in fog. Here that comes on over the first mm/h.
double humidity_of(const Weather& weather) {
  return std::lerp(weather.humidity, 100.0, std::min(weather.rain, 1.0));
}

double air_density(const Weather& weather) {
  return weather.pressure / 101'325 * (15 + zero_celsius) / (weather.temperature + zero_celsius);
}

/// A stretch of a path, by its heights above the ground's level. Below that, all is as it is there.
class Slant {
 public:
  Slant(const Atmosphere& air, const Vec3& from, const Vec3& to)
      : low_(std::min(from.z, to.z) - air.ground_level),
        high_(std::max(from.z, to.z) - air.ground_level),
        length_(length(to - from)) {}

  /// m of it that lie below a height.
  double below(double height) const { return length_ * part_between(low_, high_, -infinity, height).second; }
  /// m at the ground's level that hold as much of something that thins with height.
  double reduced(double scale_height) const {
    const double sunk = below(0);
    const double start = std::max(low_, 0.0) / scale_height;
    const double rise = std::max(high_, 0.0) / scale_height - start;
    return sunk + (length_ - sunk) * std::exp(-start) * (rise > 0 ? -std::expm1(-rise) / rise : 1);
  }
  double fog_depth(const Weather& weather) const {
    return weather.fog_height > 0 ? extinction_of_range(weather.fog_range) * below(weather.fog_height) : 0;
  }

 private:
  double low_;
  double high_;
  double length_;
};

HazeLook look_of(const Atmosphere& air, const Weather& weather, double extinction, double scale_height) {
  return {.extinction = extinction,
          .scale_height = scale_height,
          .fog_extinction = weather.fog_height > 0 ? extinction_of_range(weather.fog_range) : 0,
          .fog_top = air.ground_level + weather.fog_height,
          .colour = air.sky.horizon};
}

class BeerHaze final : public Medium {
 public:
  explicit BeerHaze(double fidelity) : fidelity_(fidelity) {}

  double depth(const Atmosphere& air, Band /*band*/, const Vec3& from, const Vec3& to) const override {
    double sum = 0;
    for_each_stretch(air.weather, beer_data, fidelity_, from, to,
                     [&](const Weather& weather, const Vec3& a, const Vec3& b) {
                       sum += extinction(weather) * length(b - a) + Slant(air, a, b).fog_depth(weather);
                     });
    return sum;
  }

  HazeLook look(const Atmosphere& air, const Vec3& eye) const override {
    const Weather& weather = air.weather.at(eye);
    return look_of(air, weather, extinction(weather), infinity);
  }

 private:
  static double extinction(const Weather& weather) {
    const bool is_clean = weather.aerosol == Aerosol::none;
    return (is_clean ? air_extinction : extinction_of_range(weather.meteorological_range)) +
           falling_extinction(weather);
  }

  double fidelity_;
};

class BandHaze final : public Medium {
 public:
  explicit BandHaze(double fidelity) : fidelity_(fidelity) {}

  double depth(const Atmosphere& air, Band band, const Vec3& from, const Vec3& to) const override {
    Gases gases;
    double particles = 0;
    for_each_stretch(air.weather, band_data, fidelity_, from, to,
                     [&](const Weather& weather, const Vec3& a, const Vec3& b) {
                       const Slant slant(air, a, b);
                       add_gases(gases, weather, band, slant);
                       particles += particle_depth(weather, band, slant);
                     });
    return gas_depth(gases, band) + particles;
  }

  HazeLook look(const Atmosphere& air, const Vec3& eye) const override {
    const Weather& weather = air.weather.at(eye);
    const double gas = air_extinction * air_density(weather);
    const double aerosol = aerosol_extinction(weather);
    const double falling = falling_extinction(weather);
    // One height stands for the three, and keeps the depth straight up.
    const double upward =
        gas * air_height + aerosol * aerosol_height + falling * (weather.low_base + rain_in_cloud);
    return look_of(air, weather, gas + aerosol + falling, upward / (gas + aerosol + falling));
  }

 private:
  static void add_gases(Gases& gases, const Weather& weather, Band band, const Slant& slant) {
    const double kelvin = weather.temperature + zero_celsius;
    const double vapour =
        vapour_pressure(weather.temperature, humidity_of(weather)) / (0.4615 * kelvin);  // g/m3
    gases.vapour += vapour * slant.reduced(vapour_height) / 1000;
    gases.air += air_density(weather) * slant.reduced(air_height) / 1000;
    if (band != Band::far_ir) return;
    gases.continuum +=
        square(vapour) * std::exp(1800 * (1 / kelvin - 1 / 296.0)) * slant.reduced(vapour_height / 2) / 1000;
  }

  static double particle_depth(const Weather& weather, Band band, const Slant& slant) {
    const Aerosol fog = weather.aerosol == Aerosol::advection_fog ? weather.aerosol : Aerosol::radiation_fog;
    return aerosol_extinction(weather) * aerosol_ratio(weather.aerosol, band, humidity_of(weather)) *
               slant.reduced(aerosol_height) +
           falling_extinction(weather) * slant.below(weather.low_base + rain_in_cloud) +
           slant.fog_depth(weather) * aerosol_ratio(fog, band, 100);
  }

  double fidelity_;
};

}  // namespace

std::shared_ptr<const Medium> beer_haze(double fidelity) {
  return std::make_shared<BeerHaze>(fidelity);
}

std::shared_ptr<const Medium> band_haze(double fidelity) {
  return std::make_shared<BandHaze>(fidelity);
}

double droplet_ratio(Band band) {
  return aerosol_ratio(Aerosol::advection_fog, band, 100);
}

}  // namespace dtc::environment
