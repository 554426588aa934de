#pragma once

// Forecasts and analyses in GRIB2 or NetCDF. See docs/weather-feeds.md.

#include <filesystem>
#include <optional>
#include <vector>

#include <dtc/gdal/georeference.hpp>
#include <dtc/sky.hpp>

namespace dtc::gdal {

inline constexpr std::size_t max_weather_samples = 1'000'000;  ///< Columns times rows times layers.

struct WeatherFileOptions {
  /// The file is sampled at the centres of these cells, in local metres. Give the environment's grid, or one
  /// with more cells if that is refined. With one layer, only the weather at the ground is read.
  WeatherGrid grid;
  double ground_level = 0;  ///< The z of the ground, as in `EnvironmentSettings`. It matters with layers.
  /// UTC, as in `Sky`: the file's nearest valid time is read. By default, its first.
  std::optional<double> time;
  DataMask data = all_weather;  ///< What to read, if the file has it.
  DataMask required = 0;        ///< The error names those of these that the file lacks.
  /// Places a terrain that has no coordinate system. Other terrains know their place, and ignore it.
  std::optional<GeoOrigin> geo_origin;
};

struct WeatherFile {
  std::vector<WeatherMessage> messages;  ///< For `Environment::send`, in this order.
  DataMask data = 0;                     ///< What they set.
  std::optional<double> time;            ///< When they are valid, if the file says.
  std::vector<double> times;             ///< All the valid times in the file, rising.
};

/// Reads a file, or a zip or folder of them. It fails if they hold no weather, or cover no cell of the grid.
Result<WeatherFile> read_weather_file(const std::filesystem::path& path, const Georeference& terrain,
                                      const WeatherFileOptions& options = {});

/// Where a terrain's origin is, and how its axes are turned. It fails if it has no place on the Earth.
Result<GeoOrigin> geo_origin_of(const Georeference& terrain);

}  // namespace dtc::gdal
