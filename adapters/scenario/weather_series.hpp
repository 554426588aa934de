#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario {

/// A feed's weather at each of its times.
struct WeatherSeries {
  std::vector<double> times;  ///< UTC, rising. There is at least one.
  bool is_dated = false;      ///< If not, the feed left its dates open, and they are guessed.
  /// Gives those of these data that the feed has for one of its times.
  std::function<Result<std::vector<WeatherMessage>>(std::size_t index, DataMask data)> read;
};

/// The change must have a feed. Reports that give only their day are put in the month that is nearest to
/// `now`. The change and the terrain outlive the series.
Result<WeatherSeries> open_series(const WeatherChange& change, const Terrain& terrain,
                                  const EnvironmentSettings& settings, double now);

}  // namespace dtc::scenario
