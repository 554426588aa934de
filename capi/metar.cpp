#include <cmath>

#include <dtc/metar.hpp>

#include "capi/environment_twins.hpp"
#include "capi/tables.hpp"
#include "capi/texts.hpp"

namespace dtc::capi {

DTC_TWINS(WeatherStation, dtc_weather_station, at, radius, elevation);

namespace {

/// Pairs all but the two lists. Some systems' headers define `nil` as a macro.
void pair_report(auto& own, auto& c, const auto& pair) {
  [[maybe_unused]] auto& [text, station, day, hour, minute, time, special, nil, wind_from, wind_speed, gust,
                          veers_from, veers_to, visibility, or_more, cavok, weather, weather_missing, clouds,
                          temperature, dew_point, pressure, trend, remarks] = own;
  pair(nil, c.is_nil, "is_nil");
  DTC_RESCAN(DTC_PAIR_FIELD(text, station, day, hour, minute, time, special, trend, remarks))
  DTC_RESCAN(DTC_PAIR_FIELD(wind_from, wind_speed, gust, veers_from, veers_to, visibility, or_more, cavok,
                            weather_missing, temperature, dew_point, pressure))
}

void pair_cloud(auto& own, auto& c, const auto& pair) {
  [[maybe_unused]] auto& [amount, base, type] = own;
  DTC_RESCAN(DTC_PAIR_FIELD(amount, base, type))
}

// In C, a number that is missing is NaN.

struct Outward {
  void operator()(const auto& own, auto& c, const char* /*name*/) const { put(own, c); }
  void operator()(const std::optional<double>& own, double& c, const char* /*name*/) const {
    c = own.value_or(no_height);
  }
};

struct Inward {
  void operator()(auto& own, const auto& c, const char* name) const { take(own, c, name); }
  void operator()(std::optional<double>& own, const double& c, const char* /*name*/) const {
    if (!std::isnan(c)) own = c;
  }
};

dtc_metar without_lists(const Metar& report) {
  dtc_metar c{.size = sizeof c};
  pair_report(report, c, Outward{});
  return c;
}

dtc_metar default_report() {
  static const Metar report;
  return without_lists(report);
}

Status lend_report(const Metar& report, const Host<dtc_metar_fn>& host) {
  std::vector<const char*> weather;
  for (const std::string& group : report.weather) weather.push_back(group.c_str());
  std::vector<dtc_metar_cloud> clouds;
  for (const MetarCloud& cloud : report.clouds) pair_cloud(cloud, clouds.emplace_back(), Outward{});
  dtc_metar c = without_lists(report);
  c.weather = weather.data();
  c.weather_count = weather.size();
  c.clouds = clouds.data();
  c.cloud_count = clouds.size();
  return host(&c);
}

Result<ObservedWeather> observe(const dtc_metar* given, const GeoOrigin& geo_origin,
                                const dtc_weather_station* station, DataMask required) {
  const dtc_metar c = read_sized(given, default_report(), "report");
  Metar report;
  pair_report(report, c, Inward{});
  for (const char* group : items(c.weather, c.weather_count, "weather"))
    report.weather.emplace_back(not_null(group, "weather"));
  for (const dtc_metar_cloud& cloud : items(c.clouds, c.cloud_count, "clouds"))
    pair_cloud(report.clouds.emplace_back(), cloud, Inward{});
  return observed_weather(report, geo_origin, read_optional<WeatherStation>(station, "station"), required);
}

}  // namespace
}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

dtc_status dtc_default_metar(dtc_metar* report, size_t size) {
  return guarded([&] { Room(report, size, "report").fill(default_report()); });
}

dtc_status dtc_read_metar(const char* text, size_t size, dtc_metar_fn take, void* context) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    const Result<Metar> report = read_metar(text_of(text, size, "text"));
    return report ? lend_report(*report, host) : report.status();
  });
}

dtc_status dtc_read_metars(const char* text, size_t size, dtc_metar_fn take, dtc_log_fn garbled,
                           void* context) {
  return guarded([&] {
    const Host host{not_null(take, "take"), context};
    const Result<MetarFile> file = read_metars(text_of(text, size, "text"));
    if (!file) return file.status();
    Status status;
    for (std::size_t i = 0; garbled && status && i < file->garbled.size(); ++i)
      status = Host{garbled, context}(uint32_t{DTC_SEVERITY_WARNING}, file->garbled[i].message.c_str());
    for (std::size_t i = 0; status && i < file->reports.size(); ++i)
      status = lend_report(file->reports[i], host);
    return status;
  });
}

dtc_status dtc_default_weather_station(dtc_weather_station* station, size_t size) {
  return give_defaults<WeatherStation>(station, size, "station");
}

dtc_status dtc_observed_weather(const dtc_metar* report, dtc_geo_origin geo_origin,
                                const dtc_weather_station* station, uint32_t required, dtc_weather* weather,
                                size_t size, uint32_t* data) {
  return guarded([&] {
    const Room room(weather, size, "weather");
    not_null(data, "data");
    const Result<ObservedWeather> observed =
        observe(report, to_own<GeoOrigin>(geo_origin), station, required);
    if (!observed) return observed.status();
    room.fill(to_c(observed->weather));
    *data = observed->data;
    return Status{};
  });
}

dtc_status dtc_send_metar(dtc_environment* environment, const dtc_metar* report,
                          const dtc_weather_station* station, uint32_t required) {
  return with_environment(environment, [&](Environment& own) {
    const Result<ObservedWeather> observed = observe(report, own.settings().geo_origin, station, required);
    return observed ? own.send(*observed) : observed.status();
  });
}
