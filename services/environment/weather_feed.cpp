#include <dtc/weather_feed.hpp>

#include "services/base/vector_math.hpp"
#include "services/environment/air.hpp"
#include "services/environment/data.hpp"

namespace dtc {

double humidity_from_dew_point(double temperature, double dew_point) {
  using environment::vapour_pressure;
  return std::min(100 * vapour_pressure(dew_point, 1) / vapour_pressure(temperature, 1), 100.0);
}

double range_from_visibility(double visibility, double rain, double snowfall) {
  const double all = std::log(20.0) / std::max(visibility, 1.0);
  const double falling = environment::falling_extinction({.rain = rain, .snowfall = snowfall});
  // Rates are rough, and may explain more than all of it. The air is then as clear as it usually is.
  const double least = std::min(all, environment::extinction_of_range(Weather{}.meteorological_range));
  return within_range(Datum::meteorological_range, std::log(50.0) / std::max(all - falling, least));
}

double within_range(Datum datum, double value) {
  if (static_cast<std::size_t>(datum) >= weather_data_count) return value;
  Weather weather;
  environment::put(weather, datum, environment::is_choice(datum) ? std::round(value) : value);
  return value_of(weather, datum);
}

GriddedWeather centres_of(const WeatherGrid& cells, Datum datum) {
  const Vec3 size = cells.extent.max - cells.extent.min;
  const Vec3 step{size.x / cells.columns, size.y / cells.rows, size.z / cells.layers};
  GriddedWeather grid{datum, cells.extent.min + step * 0.5, step, cells.columns, cells.rows, cells.layers};
  grid.values.resize(std::size_t{cells.columns} * cells.rows * cells.layers);
  return grid;
}

Vec3 place_of(const GriddedWeather& grid, std::size_t index) {
  const std::size_t column = index % grid.columns;
  const std::size_t row = index / grid.columns % grid.rows;
  const std::size_t layer = index / grid.columns / grid.rows;
  return grid.first + Vec3{static_cast<double>(column) * grid.step.x, static_cast<double>(row) * grid.step.y,
                           static_cast<double>(layer) * grid.step.z};
}

void add_in_parts(const GriddedWeather& grid, std::vector<WeatherMessage>& messages) {
  const std::size_t count = std::size_t{grid.columns} * grid.rows * grid.layers;
  if (count == 0 || count != grid.values.size() || grid.layers > max_grid_values) {
    messages.emplace_back(grid);  // `Environment::send` says what is wrong with it.
    return;
  }
  // A part has all the layers, because its top and bottom hold above and below it.
  const auto area = static_cast<std::uint32_t>(max_grid_values / grid.layers);
  const std::uint32_t width = std::min(grid.columns, area);
  const std::uint32_t height = area / width;
  for (std::uint32_t south = 0; south < grid.rows; south += height) {
    for (std::uint32_t west = 0; west < grid.columns; west += width) {
      GriddedWeather part{grid.datum,
                          place_of(grid, std::size_t{south} * grid.columns + west),
                          grid.step,
                          std::min(width, grid.columns - west),
                          std::min(height, grid.rows - south),
                          grid.layers};
      for (std::size_t line = 0; line < std::size_t{part.rows} * part.layers; ++line) {
        const std::size_t row = line / part.rows * grid.rows + south + line % part.rows;
        const float* start = grid.values.data() + row * grid.columns + west;
        part.values.insert(part.values.end(), start, start + part.columns);
      }
      messages.emplace_back(std::move(part));
    }
  }
}

std::string names_of(DataMask data) {
  std::string names;
  environment::for_each_datum(
      data, [&](Datum datum) { names.append(names.empty() ? "" : ", ") += name_of(datum); });
  return names;
}

}  // namespace dtc
