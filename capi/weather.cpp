// The calls of environment.h that need no core.

#include <cmath>

#include <dtc/weather_feed.h>
#include <dtc/weather_feed.hpp>

#include "capi/environment_twins.hpp"
#include "capi/tables.hpp"
#include "capi/texts.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

constexpr StandardTable<SmokeSource> smoke_sources{standard_smoke_sources, standard_smoke_source, "source"};
constexpr StandardTable<FlareRound> flare_rounds{standard_flare_rounds, standard_flare_round, "flare"};

/// Changes a host's weather in place, unless `change` fails.
dtc_status amend(dtc_weather* weather, const auto& change) noexcept {
  return guarded([&] {
    auto own = read<Weather>(weather, "weather");
    Status status = change(own);
    if (status) write_bytes(to_c(own), weather, weather->size);
    return status;
  });
}

}  // namespace

dtc_status dtc_default_weather(dtc_weather* weather, size_t size) {
  return give_defaults<Weather>(weather, size, "weather");
}

const char* dtc_datum_name(uint32_t datum) {
  // The names are literals, and so end with a zero.
  const std::string_view name = datum > DTC_DATUM_SKY ? "" : name_of(static_cast<Datum>(datum));
  return name.empty() ? "" : name.data();
}

dtc_status dtc_get_datum(const dtc_weather* weather, uint32_t datum, double* value) {
  return guarded([&] {
    *not_null(value, "value") = value_of(read<Weather>(weather, "weather"), to_own<Datum>(datum, "datum"));
  });
}

dtc_status dtc_set_datum(dtc_weather* weather, uint32_t datum, double value) {
  return amend(weather, [&](Weather& own) { return set_value(own, to_own<Datum>(datum, "datum"), value); });
}

dtc_status dtc_set_wind(dtc_weather* weather, double speed, double from) {
  return amend(weather, [&](Weather& own) {
    set_wind(own, speed, from);
    return Status{};
  });
}

dtc_status dtc_default_sky(dtc_sky* sky, size_t size) {
  return give_defaults<Sky>(sky, size, "sky");
}

dtc_status dtc_validate_geo_origin(dtc_geo_origin geo_origin) {
  return guarded([&] { return validate(to_own<GeoOrigin>(geo_origin)); });
}

dtc_status dtc_sky_at(dtc_geo_origin geo_origin, double time, const dtc_weather* weather, dtc_sky* sky,
                      size_t size) {
  return guarded([&] {
    const Room room(sky, size, "sky");
    return deliver(sky_at(to_own<GeoOrigin>(geo_origin), time, read_optional<Weather>(weather, "weather")),
                   room);
  });
}

dtc_status dtc_read_utc(const char* text, double* time) {
  return guarded([&] { return deliver(read_utc(not_null(text, "text")), not_null(time, "time")); });
}

dtc_status dtc_utc_text(double time, char* text, size_t size) {
  return guarded([&] {
    const std::string own = utc_text(time);
    if (own.empty()) refuse({"'time' is ", time, ", which is outside the years 1900 to 2099"});
    write_text(own, text, size, "text");
  });
}

dtc_status dtc_default_smoke_source(dtc_smoke_source* source, size_t size) {
  return give_defaults<SmokeSource>(source, size, "source");
}

size_t dtc_standard_smoke_source_count() {
  return smoke_sources.count();
}

dtc_status dtc_get_standard_smoke_source(size_t index, dtc_smoke_source* source, size_t size) {
  return smoke_sources.get(index, source, size);
}

dtc_status dtc_find_standard_smoke_source(const char* name, dtc_smoke_source* source, size_t size) {
  return smoke_sources.find(name, source, size);
}

dtc_status dtc_validate_smoke_source(const dtc_smoke_source* source) {
  return guarded([&] { return validate(read<SmokeSource>(source, "source")); });
}

dtc_status dtc_default_flare_round(dtc_flare_round* flare, size_t size) {
  return give_defaults<FlareRound>(flare, size, "flare");
}

size_t dtc_standard_flare_round_count() {
  return flare_rounds.count();
}

dtc_status dtc_get_standard_flare_round(size_t index, dtc_flare_round* flare, size_t size) {
  return flare_rounds.get(index, flare, size);
}

dtc_status dtc_find_standard_flare_round(const char* name, dtc_flare_round* flare, size_t size) {
  return flare_rounds.find(name, flare, size);
}

dtc_status dtc_validate_flare_round(const dtc_flare_round* flare) {
  return guarded([&] { return validate(read<FlareRound>(flare, "flare")); });
}

double dtc_humidity_from_dew_point(double temperature, double dew_point) {
  return humidity_from_dew_point(temperature, dew_point);
}

double dtc_range_from_visibility(double visibility, double rain, double snowfall) {
  return range_from_visibility(visibility, rain, snowfall);
}

dtc_status dtc_within_range(uint32_t datum, double* value) {
  return guarded([&] {
    if (!std::isfinite(*not_null(value, "value"))) refuse({"'value' is not finite"});
    *value = within_range(to_own<Datum>(datum, "datum"), *value);
  });
}
