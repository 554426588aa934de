#pragma once

// The weather, and the messages that set it. All is in SI units, with x east, y north and z up.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

enum class Aerosol : std::uint8_t {
  none = 0,
  rural = 1,
  maritime = 2,
  urban = 3,
  advection_fog = 4,
  radiation_fog = 5
};
enum class CloudForm : std::uint8_t { cumulus = 0, stratocumulus = 1, stratus = 2, nimbostratus = 3 };
/// Pasquill's classes, from very unstable air to stable. By default they follow the wind, sun and cloud.
enum class Stability : std::uint8_t { automatic = 0, a = 1, b = 2, c = 3, d = 4, e = 5, f = 6 };

/// The weather in one cell. Heights are above `EnvironmentSettings::ground_level`.
struct Weather {
  double temperature = 15;    ///< Degrees Celsius, from -100 to 70.
  double humidity = 50;       ///< Per cent, over water.
  double pressure = 101'325;  ///< Pa
  double wind_east = 0;       ///< m/s toward +x, 10 m above the ground.
  double wind_north = 0;      ///< m/s toward +y.
  /// m over which the aerosol and the air leave 2 % of a contrast. Rain, snow and low fog add to them.
  double meteorological_range = 23'000;
  Aerosol aerosol = Aerosol::rural;  ///< With none, the range above is not used.
  double rain = 0;                   ///< mm/h
  double snowfall = 0;               ///< mm/h of water.
  double fog_height = 0;             ///< m up to the top of a low fog; zero for none.
  double fog_range = 200;            ///< m: the meteorological range in that fog.
  double low_cover = 0;              ///< The share of the sky, from 0 to 1, as for the next two.
  double middle_cover = 0;
  double high_cover = 0;
  double low_base = 700;  ///< m
  double middle_base = 3000;
  double high_base = 8000;
  CloudForm low_form = CloudForm::cumulus;
  Stability stability = Stability::automatic;
  friend bool operator==(const Weather&, const Weather&) = default;
};

/// One type of data: a member of `Weather`, in its order, or a global value.
enum class Datum : std::uint8_t {
  temperature = 0,
  humidity = 1,
  pressure = 2,
  wind_east = 3,
  wind_north = 4,
  meteorological_range = 5,
  aerosol = 6,
  rain = 7,
  snowfall = 8,
  fog_height = 9,
  fog_range = 10,
  low_cover = 11,
  middle_cover = 12,
  high_cover = 13,
  low_base = 14,
  middle_base = 15,
  high_base = 16,
  low_form = 17,
  stability = 18,
  time = 30,  ///< The time of day, which changes once in each of its seconds.
  sky = 31,
};

inline constexpr std::size_t weather_data_count = 19;

/// A set of data, with one bit for each.
using DataMask = std::uint32_t;

constexpr DataMask mask_of(std::same_as<Datum> auto... data) {
  return ((DataMask{1} << static_cast<unsigned>(data)) | ... | DataMask{0});
}

inline constexpr DataMask all_weather = (DataMask{1} << weather_data_count) - 1;
inline constexpr DataMask wind_data = mask_of(Datum::wind_east, Datum::wind_north);

/// As the member is spelt; empty for a number that is no datum.
std::string_view name_of(Datum datum);
/// An enumeration gives its number, and a global datum NaN.
double value_of(const Weather& weather, Datum datum);
/// Fails, naming the datum, unless the value is in its range.
Status set_value(Weather& weather, Datum datum, double value);
/// Sets the wind from its speed, and the degrees clockwise from +y that it comes from.
void set_wind(Weather& weather, double speed, double from);

/// Sets some data everywhere.
struct UniformWeather {
  Weather weather;
  DataMask data = all_weather;
};

/// Sets some data, at all heights, in the station's cell and in those whose centres lie within its radius.
struct ObservedWeather {
  Weather weather;
  DataMask data = all_weather;
  Vec2 at;
  double radius = 10'000;  ///< m
};

/// So that one fits in a record. Send a larger grid in parts.
inline constexpr std::size_t max_grid_values = 14'000;

/// Sets one datum, by interpolation, in the cells whose centres lie within half a step of the grid. With one
/// layer it holds at all heights, and with more the nearest holds above and below them.
struct GriddedWeather {
  Datum datum = Datum::temperature;
  Vec3 first;                   ///< The place of the south-western, lowest value.
  Vec3 step{1000, 1000, 1000};  ///< m between values.
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  std::uint32_t layers = 1;
  std::vector<float> values;  ///< West to east, then south to north, then upward.
};

/// Where two say something of one datum in one cell, the later holds.
using WeatherMessage = std::variant<UniformWeather, ObservedWeather, GriddedWeather>;

/// The cells of the database at level 0. Each further level halves them: in plan if there is one layer, and
/// otherwise in height too.
struct WeatherGrid {
  Box3 extent{{-32'000, -32'000, 0}, {32'000, 32'000, 10'000}};
  std::uint32_t columns = 32;  ///< Columns times rows is at most 4,096.
  std::uint32_t rows = 32;
  std::uint32_t layers = 1;  ///< At most 32.
};

inline constexpr std::uint32_t finest_level = 8;
inline constexpr std::size_t max_weather_cells = 300'000;  ///< Over all levels.
inline constexpr Box3 all_space{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};

}  // namespace dtc
