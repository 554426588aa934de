#pragma once

// What every reader of outside weather needs, a host's own too. Any thread may call these.

#include <string>

#include <dtc/weather.hpp>

namespace dtc {

/// Degrees Celsius up to which a fall of no stated kind is snow.
inline constexpr double warmest_snow = 1;

/// Per cent over water, from degrees Celsius.
double humidity_from_dew_point(double temperature, double dew_point);

/// The `meteorological_range` of air in which an observer sees so many metres, by a contrast of 5 %, while
/// rain and snow fall at these rates. Their share is taken out, since the haze adds it again.
double range_from_visibility(double visibility, double rain = 0, double snowfall = 0);

/// The nearest value that a datum can have. The value must be finite.
double within_range(Datum datum, double value);

/// A grid with a value, zero for now, at the centre of each cell.
GriddedWeather centres_of(const WeatherGrid& cells, Datum datum = Datum::temperature);
/// Where the value with this index is.
Vec3 place_of(const GriddedWeather& grid, std::size_t index);

/// Adds a grid of up to 32 layers and any area, in parts of at most `max_grid_values`.
void add_in_parts(const GriddedWeather& grid, std::vector<WeatherMessage>& messages);

/// Such as "wind_east, wind_north".
std::string names_of(DataMask data);

}  // namespace dtc
