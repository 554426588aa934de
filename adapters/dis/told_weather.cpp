#include "adapters/dis/told_weather.hpp"

#include <utility>

#include <dtc/weather_feed.hpp>

#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr int values_in_a_pdu = 600;  // So that it fits a frame of Ethernet.
constexpr double least_interval = 1;  // s between two samples of a field.
constexpr double most_steps = 65'535;

GridAxis axis_over(double low, double high, std::uint32_t points) {
  return {.initial = low, .final = high, .domain_points = static_cast<std::uint16_t>(points)};
}

double point_on(const GridAxis& axis, std::size_t index) {
  return std::lerp(axis.initial, axis.final,
                   static_cast<double>(index) / std::max(axis.domain_points - 1, 1));
}

/// In 16 bits, which all libraries lay out alike. Small whole numbers stay exact.
GridValues scaled(std::uint16_t type, std::vector<double> values) {
  const auto [low, high] = std::ranges::minmax(values);
  const bool whole =
      high - low <= most_steps && std::ranges::all_of(values, [](double v) { return v == std::round(v); });
  const double offset = static_cast<float>(low);
  const double scale =
      whole || high == low ? 1.0F : std::max(static_cast<float>((high - low) / most_steps), 1e-20F);
  for (double& value : values) value = std::clamp(std::round((value - offset) / scale), 0.0, most_steps);
  return {type, GridValues::Form::scaled, scale, offset, std::move(values)};
}

/// The stretches of the axes that each PDU has.
std::vector<std::array<GridAxis, 3>> blocks_of(std::array<GridAxis, 3> axes, int most_points) {
  const int rows = axes[0].domain_points;
  const int columns = axes[1].domain_points;
  const int height = std::min(rows, most_points);
  const int width = most_points / height;
  const auto stretch = [&](std::size_t axis, int first, int most) {
    axes.at(axis).first = static_cast<std::uint16_t>(first);
    axes.at(axis).points = static_cast<std::uint16_t>(std::min(most, axes.at(axis).domain_points - first));
  };
  std::vector<std::array<GridAxis, 3>> blocks;
  for (int layer = 0; layer < axes[2].domain_points; ++layer) {
    for (int column = 0; column < columns; column += width) {
      for (int row = 0; row < rows; row += height) {
        stretch(0, row, height);
        stretch(1, column, width);
        stretch(2, layer, 1);
        blocks.push_back(axes);
      }
    }
  }
  return blocks;
}

const GridSample* sample_for(const EnvironmentLink& link, Datum datum) {
  const auto row = std::find_if(link.samples.rbegin(), link.samples.rend(),
                                [&](const GridSample& sample) { return sample.datum == datum; });
  return row == link.samples.rend() ? nullptr : &*row;
}

}  // namespace

void ToldWeather::notice(DataMask theirs) {
  const std::uint64_t since = std::exchange(revision_, ties_.environment.revision());
  DataMask changed = since == revision_ ? 0 : ties_.environment.changes(all_space, since) & all_weather;
  if ((changed & wind_data) != 0) changed |= wind_data;
  ours_ = (ours_ | changed) & ~theirs;
  unsent_ = (unsent_ | changed) & ~theirs;
}

Status ToldWeather::advance(double now) {
  notice();
  if (!ties_.election.leads()) return {};
  // The field that has waited longest goes first. The wind's two parts go as one vector.
  std::optional<std::size_t> next;
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    const auto datum = static_cast<Datum>(i);
    const bool unsent = (unsent_ & mask_of(datum)) != 0;
    if (datum == Datum::wind_north || (!unsent && (ours_ & mask_of(datum)) == 0)) continue;
    const bool due =
        sent_.at(i) == 0 || now >= sent_.at(i) + (unsent ? least_interval : ties_.link.weather_heartbeat);
    if (due && (!next || sent_.at(i) < sent_.at(*next))) next = i;
  }
  if (!next) return {};
  std::vector<Datum> data{static_cast<Datum>(*next)};
  if (data[0] == Datum::wind_east) data.push_back(Datum::wind_north);
  if ((unsent_ & mask_of(data[0])) != 0) {
    const double clock = std::clamp(ties_.environment.clock(), 0.0, 1e12);
    sampled_.at(*next) = {static_cast<std::uint32_t>(clock / 3600), timestamp_of(clock)};
  }
  unsent_ &= ~mask_of(data.front(), data.back());
  sent_.at(*next) = now;
  return tell(data, now);
}

bool ToldWeather::lay_out() {
  if (!points_.empty()) return true;
  const Geodesy& geodesy = ties_.station.geodesy;
  const GriddedWeather cells = centres_of(ties_.environment.settings().grid);
  const std::optional<Bearings> first = bearings_at(geodesy, plan(cells.first));
  Box2 box = nowhere;
  for (std::size_t i = 0; i < std::size_t{cells.columns} * cells.rows; ++i) {
    const std::optional<Bearings> cell = bearings_at(geodesy, plan(place_of(cells, i)));
    if (!first || !cell) return false;
    box = joined(box, {cell->geodetic.x,
                       first->geodetic.y + std::remainder(cell->geodetic.y - first->geodetic.y, 360)});
  }
  const double lowest = first->geodetic.z + cells.first.z;
  axes_ = {axis_over(box.min.x, box.max.x, cells.rows), axis_over(box.min.y, box.max.y, cells.columns),
           axis_over(lowest, lowest + cells.step.z * (cells.layers - 1), cells.layers)};
  std::vector<Bearings> points;
  for (std::size_t i = 0; i < std::size_t{cells.columns} * cells.rows; ++i) {
    const std::optional<Bearings> point =
        bearings_of(geodesy, point_on(axes_[0], i % cells.rows), point_on(axes_[1], i / cells.rows));
    if (!point) return false;
    points.push_back(*point);
  }
  points_ = std::move(points);
  return true;
}

Status ToldWeather::tell(std::span<const Datum> data, double now) {
  if (!sample_for(ties_.link, data.front()) || !sample_for(ties_.link, data.back())) return {};
  if (!lay_out())
    return fail(ErrorCode::invalid_argument, {"the weather's grid reaches beyond the terrain's map"});
  const auto blocks = blocks_of(axes_, values_in_a_pdu / static_cast<int>(data.size()));
  const auto field = static_cast<std::size_t>(data[0]);
  GriddedData pdu{
      .id = {ties_.station.settings.simulator},
      .field = static_cast<std::uint16_t>(field + 1),
      .number = 0,
      .total = static_cast<std::uint16_t>(blocks.size()),
      .coordinates = GriddedData::Coordinates::lat_lon_height,
      .type = {4, 2},
      .sample_time = sampled_.at(field),
      .total_values = static_cast<std::uint32_t>(points_.size() * axes_[2].domain_points * data.size())};
  for (const auto& [rows, columns, layer] : blocks) {
    std::array<std::vector<double>, 2> values;
    for (std::size_t k = 0; k < std::size_t{rows.points} * columns.points; ++k) {
      const Bearings& point =
          points_[(columns.first + k / rows.points) * rows.domain_points + rows.first + k % rows.points];
      const Result<Weather> weather =
          ties_.environment.weather(with_z(point.local, point_on(layer, layer.first) - point.geodetic.z));
      if (!weather) return weather.status();
      const Vec2 wind = point.to_true({weather->wind_east, weather->wind_north});
      values[0].push_back(data.size() == 2 ? wind.x : value_of(*weather, data[0]));
      values[1].push_back(wind.y);
    }
    ++pdu.number;
    pdu.axes = {rows, columns, layer};
    pdu.components.clear();
    for (std::size_t c = 0; c < data.size(); ++c) {
      const GridSample& sample = *sample_for(ties_.link, data[c]);
      for (double& value : values.at(c)) value = (value - sample.offset) / sample.scale;
      pdu.components.push_back(scaled(sample.type, std::move(values.at(c))));
    }
    if (Status sent = ties_.outlet.send(pdu, now); !sent) return sent;
  }
  return {};
}

}  // namespace dtc::dis
