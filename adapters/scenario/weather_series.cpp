#include "adapters/scenario/weather_series.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include <dtc/gdal/weather_file.hpp>

namespace dtc::scenario {
namespace {

constexpr double day = 86'400;        // s
constexpr double everywhere = 4.0e7;  // m

Error refusal(const WeatherFeed& feed, const Error& error) {
  return fail(error.code, {feed.source, " is refused: ", error.message});
}

double time_of(const Metar& report, double near) {
  if (report.time) return *report.time;
  const auto today = static_cast<int>(std::floor(near / day));
  int found = today;
  // Outward from today. A 31st may be a month away.
  for (int i = 0; i <= 64; ++i) {
    found = today + (i % 2 == 0 ? -i / 2 : (i + 1) / 2);
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(found))};
    if (date.day() == std::chrono::day(static_cast<unsigned>(report.day))) break;
  }
  return found * day + report.hour * 3600.0 + report.minute * 60.0;
}

Result<WeatherSeries> from_reports(const WeatherChange& change, const std::vector<Metar>& reports,
                                   const EnvironmentSettings& settings, double now) {
  const Neighbourhood where = change.where.value_or(Neighbourhood{{}, everywhere});
  const WeatherStation station{where.at, where.radius, settings.ground_level.value_or(0)};
  std::map<double, ObservedWeather> sound;
  Status fault;
  for (const Metar& report : reports) {
    // Each is dated by the one before, so that a file may run for more than a month.
    now = time_of(report, now);
    const Result<ObservedWeather> observed =
        observed_weather(report, settings.geo_origin, station, change.feed->required);
    if (observed) {
      sound[now] = *observed;  // A correction replaces what it follows.
      continue;
    }
    fault = observed.status();
    if (change.feed->required != 0 && !report.nil) return refusal(*change.feed, fault.error());
  }
  if (sound.empty()) return refusal(*change.feed, fault.error());
  WeatherSeries series{.is_dated = reports[0].time.has_value()};
  for (const auto& each : sound) series.times.push_back(each.first);
  series.read = [sound = std::move(sound), times = series.times](std::size_t index, DataMask data) {
    ObservedWeather message = sound.at(times[index]);
    message.data &= data;
    return message.data == 0 ? std::vector<WeatherMessage>() : std::vector<WeatherMessage>{message};
  };
  return series;
}

Result<WeatherSeries> from_forecast(const WeatherFeed& feed, const std::filesystem::path& path,
                                    const Terrain& terrain, const EnvironmentSettings& settings, double now) {
  if (terrain.georeference.working_wkt().empty()) {
    return refusal(
        feed, {ErrorCode::invalid_argument,
               "the terrain has no place on the Earth: set terrain.lonlat, or terrain.crs for a raster"});
  }
  gdal::WeatherFileOptions options{
      .grid = settings.grid, .ground_level = settings.ground_level.value_or(0), .required = feed.required};
  const Result<gdal::WeatherFile> first = gdal::read_weather_file(path, terrain.georeference, options);
  if (!first) return refusal(feed, first.error());
  WeatherSeries series{first->times, !first->times.empty()};
  if (series.times.empty()) series.times = {now};
  series.read = [&feed, &path, &terrain, options, times = first->times](
                    std::size_t index, DataMask data) mutable -> Result<std::vector<WeatherMessage>> {
    if (!times.empty()) options.time = times[index];
    Result<gdal::WeatherFile> file = gdal::read_weather_file(path, terrain.georeference, options);
    if (!file) return refusal(feed, file.error());
    for (WeatherMessage& message : file->messages) {
      if (auto* uniform = std::get_if<UniformWeather>(&message)) uniform->data &= data;
    }
    std::erase_if(file->messages, [&](const WeatherMessage& message) {
      if (const auto* uniform = std::get_if<UniformWeather>(&message)) return uniform->data == 0;
      const auto* grid = std::get_if<GriddedWeather>(&message);
      return grid != nullptr && (mask_of(grid->datum) & data) == 0;
    });
    return std::move(file->messages);
  };
  return series;
}

}  // namespace

Result<WeatherSeries> open_series(const WeatherChange& change, const Terrain& terrain,
                                  const EnvironmentSettings& settings, double now) {
  const WeatherFeed& feed = *change.feed;
  if (const auto* path = std::get_if<std::filesystem::path>(&feed.what))
    return from_forecast(feed, *path, terrain, settings, now);
  return from_reports(change, std::get<std::vector<Metar>>(feed.what), settings, now);
}

}  // namespace dtc::scenario
