#include "services/environment/rain_gauge.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

CellLayout layout_of(const Database& database) {
  const WeatherGrid& grid = database.grid();
  return {plan(grid.extent.min), plan(database.cell_size()), grid.columns, grid.rows};
}

}  // namespace

RainGauge::RainGauge(const Outdoors& outdoors)
    : outdoors_(outdoors), layout_(layout_of(outdoors.weather())), means_(layout_.count() + 1) {}

const Weather& RainGauge::present(std::size_t index) const {
  if (index == layout_.count()) return outdoors_.weather_at_origin();
  return outdoors_.weather().at(with_z(layout_.centre(index), outdoors_.ground_level()), 0);
}

void RainGauge::read(double age) {
  if (age <= read_) return;
  const double earlier = (std::exchange(read_, age) - emptied_) / (age - emptied_);
  const bool is_even = outdoors_.weather().is_uniform(mask_of(Datum::rain, Datum::snowfall));
  const Weather& at_origin = outdoors_.weather_at_origin();
  for (std::size_t i = 0; i < means_.size(); ++i) {
    const Weather& weather = is_even ? at_origin : present(i);
    // Exact in steady weather.
    means_[i] = {weather.rain + (means_[i].rain - weather.rain) * earlier,
                 weather.snowfall + (means_[i].snowfall - weather.snowfall) * earlier};
  }
}

Weather RainGauge::in_cell(std::size_t index) const {
  Weather weather = present(index);
  if (read_ == emptied_) return weather;
  weather.rain = means_[index].rain;
  weather.snowfall = means_[index].snowfall;
  return weather;
}

}  // namespace dtc::environment
