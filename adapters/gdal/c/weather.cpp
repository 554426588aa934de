// The weather files of gdal.h.

#include <dtc/gdal/weather_file.hpp>

#include "adapters/gdal/c/handles.hpp"
#include "capi/weather_messages.hpp"

namespace dtc::capi {

/// Pairs all but what may be missing.
template <>
struct Twin<gdal::WeatherFileOptions> {
  using C = dtc_gdal_weather_file_options;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [grid, ground_level, time, data, required, geo_origin] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(grid, ground_level, data, required))
  }
};

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

namespace {

dtc_gdal_weather_file_options default_options() {
  dtc_gdal_weather_file_options c = defaults<gdal::WeatherFileOptions>();
  c.time = no_height;
  return c;
}

gdal::WeatherFileOptions read_options(const dtc_gdal_weather_file_options* given) {
  if (!given) return {};
  const dtc_gdal_weather_file_options c = read_sized(given, default_options(), "options");
  auto own = to_own<gdal::WeatherFileOptions>(c);
  own.time = unless_nan(c.time);
  if (c.geo_origin) own.geo_origin = to_own<GeoOrigin>(*c.geo_origin);
  return own;
}

dtc_gdal_weather_file lend_file(const gdal::WeatherFile& file, const dtc_weather_message* first) {
  const auto& [messages, data, time, times] = file;
  return {sizeof(dtc_gdal_weather_file), first,        messages.size(), data, 0,
          time.value_or(no_height),      times.data(), times.size()};
}

}  // namespace

dtc_status dtc_gdal_geo_origin_of(const dtc_gdal_georeference* georeference, dtc_geo_origin* geo_origin) {
  return capi::guarded([&] {
    return deliver(gdal::geo_origin_of(read_georeference(georeference)), not_null(geo_origin, "geo_origin"));
  });
}

dtc_status dtc_gdal_default_weather_file_options(dtc_gdal_weather_file_options* options, size_t size) {
  return capi::guarded([&] { Room(options, size, "options").fill(default_options()); });
}

dtc_status dtc_gdal_read_weather_file(const char* path, const dtc_gdal_georeference* georeference,
                                      const dtc_gdal_weather_file_options* options,
                                      dtc_gdal_weather_file_fn take, void* context, size_t message_size) {
  return capi::guarded([&] {
    const Host host{not_null(take, "take"), context};
    checked_size<dtc_weather_message>(message_size, "message");
    const Result<gdal::WeatherFile> file = gdal::read_weather_file(
        not_null(path, "path"), read_georeference(georeference), read_options(options));
    if (!file) return file.status();
    return lend_messages(file->messages, message_size, [&](const dtc_weather_message* first) {
      const dtc_gdal_weather_file c = lend_file(*file, first);
      return host(&c);
    });
  });
}
