#pragma once

// What a scenario says of its weather, smoke and flares.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <dtc/environment.hpp>
#include <dtc/metar.hpp>

#include "adapters/scenario/role.hpp"

namespace dtc::scenario {

/// UTC: at Greenwich on 21 June 2000, which is an environment's time until one is set.
inline constexpr double midsummer_noon = 961'588'800;
/// By which noon comes earlier to the east.
inline constexpr double seconds_per_degree = 240;

/// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 6> aerosol_names{"none",  "rural",         "maritime",
                                                               "urban", "advection-fog", "radiation-fog"};
inline constexpr std::array<std::string_view, 4> cloud_form_names{"cumulus", "stratocumulus", "stratus",
                                                                  "nimbostratus"};
inline constexpr std::array<std::string_view, 7> stability_names{"automatic", "a", "b", "c", "d", "e", "f"};
inline constexpr std::array<std::string_view, band_count> band_names{"visible", "near_ir", "mid_ir",
                                                                     "far_ir"};

/// Empty for a datum that is a number.
inline std::span<const std::string_view> choices_of(Datum datum) {
  if (datum == Datum::aerosol) return aerosol_names;
  if (datum == Datum::low_form) return cloud_form_names;
  if (datum == Datum::stability) return stability_names;
  return {};
}

struct Wind {
  double speed = 0;   ///< m/s
  double from = 270;  ///< Degrees clockwise from true north.
};

/// Weather that follows the time of day.
struct WeatherFeed {
  std::string source;  ///< The scenario's file, line and key, for messages.
  /// One station's reports, or a file of GRIB or NetCDF.
  std::variant<std::vector<Metar>, std::filesystem::path> what;
  DataMask required = 0;
};

struct Neighbourhood {
  Vec2 at;
  double radius = 10'000;  ///< m
  friend bool operator==(const Neighbourhood&, const Neighbourhood&) = default;
};

/// Its parts take effect in this order.
struct WeatherChange {
  Role role;
  double time = 0;             ///< s
  std::optional<double> date;  ///< UTC, as in `Sky`.
  std::optional<double> rate;
  std::optional<Neighbourhood> where;  ///< Without one, everywhere.
  std::optional<WeatherFeed> feed;
  UniformWeather written{.data = 0};  ///< Its wind is not yet set, since that needs the terrain's north.
  Wind wind;
  double skip = 0;  ///< s of the time of day.
};

struct Firing {
  Role role;
  double time = 0;              ///< s
  std::optional<double> until;  ///< s at which it is put out.
  Release release;
};

struct EnvironmentPlan {
  std::string source;            ///< The scenario's file and line, for messages.
  EnvironmentSettings settings;  ///< The terrain gives the `geo_origin`.
  std::optional<std::string> models;
  std::string models_source;           ///< As in `WeatherFeed`, with the list's file.
  std::vector<WeatherChange> changes;  ///< In the order of time, starting with [environment].
  std::vector<Firing> firings;
  std::vector<std::string> warnings;
};

}  // namespace dtc::scenario
