// What a report means for the weather. The choices here are listed in docs/weather-feeds.md.

#include <algorithm>
#include <array>
#include <cmath>

#include <dtc/metar.hpp>
#include <dtc/weather_feed.hpp>

#include "services/base/text.hpp"
#include "services/environment/data.hpp"

namespace dtc {
namespace {

constexpr double light_air = 3.1;          // m/s: 6 knots, up to which a wind is called variable freely.
constexpr double lowest_middle = 2000;     // m: the bases of the layers, in middle latitudes.
constexpr double lowest_high = 6000;       // m
constexpr double highest_stratus = 500;    // m
constexpr double shallow_fog_height = 2;   // m
constexpr double shallow_fog_sight = 500;  // m

/// mm/h of water when it is light, moderate and heavy.
struct Fall {
  std::string_view code;
  bool frozen;
  std::array<double, 3> rates;
};
constexpr std::array<Fall, 9> falls{{{"DZ", false, {0.1, 0.3, 0.8}},
                                     {"RA", false, {1, 5, 15}},
                                     {"UP", false, {0.3, 0.5, 2}},
                                     {"GR", false, {2, 10, 30}},
                                     {"SN", true, {0.4, 1.5, 4}},
                                     {"PL", true, {0.4, 1.5, 4}},
                                     {"GS", true, {0.4, 1.5, 4}},
                                     {"SG", true, {0.05, 0.1, 0.3}},
                                     {"IC", true, {0.01, 0.02, 0.05}}}};

bool has_code(std::string_view group, std::string_view code) {
  for (std::size_t i = group.size() % 2; i < group.size(); i += 2) {
    if (group.substr(i, 2) == code) return true;
  }
  return false;
}

/// The share of the sky, at the middle of each amount's eighths; nothing if it is not known.
std::optional<double> cover_of(const MetarCloud& cloud) {
  if (cloud.amount == "FEW") return 1.5 / 8;
  if (cloud.amount == "SCT") return 3.5 / 8;
  if (cloud.amount == "BKN") return 6.0 / 8;
  if (cloud.amount == "OVC" || cloud.amount == "VV") return 1;
  return cloud.amount.empty() ? std::nullopt : std::optional(0.0);
}

class Observer {
 public:
  explicit Observer(const Metar& report) : report_(report) {}

  void air(double elevation) {
    if (report_.temperature) set(Datum::temperature, *report_.temperature);
    if (report_.temperature && report_.dew_point)
      set(Datum::humidity, humidity_from_dew_point(*report_.temperature, *report_.dew_point));
    // An altimeter setting is defined by the standard atmosphere.
    if (report_.pressure)
      set(Datum::pressure, *report_.pressure * std::pow(1 - elevation / 44'330.8, 5.25588));
  }

  void wind(double north) {
    if (!report_.wind_speed || (!report_.wind_from && *report_.wind_speed > light_air)) return;
    Weather windy;  // A light wind from all sides carries nothing away.
    if (report_.wind_from) set_wind(windy, *report_.wind_speed, *report_.wind_from + north);
    set(Datum::wind_east, windy.wind_east);
    set(Datum::wind_north, windy.wind_north);
  }

  void present_weather() {
    const bool watched =
        report_.visibility ||
        std::ranges::any_of(report_.clouds, [](const MetarCloud& cloud) { return !cloud.amount.empty(); });
    if (report_.weather.empty() && (report_.weather_missing || !watched)) return;
    std::array<double, 2> rates{};
    for (const std::string& group : report_.weather) add_falls(group, rates);
    set(Datum::rain, rates[0]);
    set(Datum::snowfall, rates[1]);
    const bool shallow = has("MIFG");
    set(Datum::fog_height, shallow ? shallow_fog_height : 0);
    if (shallow) set(Datum::fog_range, range_from_visibility(shallow_fog_sight));
  }

  void sight() {
    if (!report_.visibility) return;
    const double range = range_from_visibility(*report_.visibility, weather.rain, weather.snowfall);
    set(Datum::meteorological_range,
        report_.or_more ? std::max(range, Weather{}.meteorological_range) : range);
    Aerosol aerosol = has("FU") ? Aerosol::urban : Aerosol::rural;
    if (has("FG") || has("FZFG"))
      aerosol = report_.wind_speed > light_air ? Aerosol::advection_fog : Aerosol::radiation_fog;
    set(Datum::aerosol, static_cast<double>(aerosol));
  }

  void clouds() {
    std::array<const MetarCloud*, 3> thickest{};
    bool all_known = report_.cavok || !report_.clouds.empty();
    for (const MetarCloud& cloud : report_.clouds) {
      const std::optional<double> cover = cover_of(cloud);
      const bool placed = cover && (cloud.base || cloud.amount == "VV");
      all_known = all_known && (placed || cover == 0.0);
      if (!placed) continue;
      const double base = cloud.base.value_or(0);
      const MetarCloud*& best = thickest.at(base < lowest_middle ? 0 : base < lowest_high ? 1 : 2);
      if (!best || cover > cover_of(*best)) best = &cloud;
    }
    constexpr std::array covers{Datum::low_cover, Datum::middle_cover, Datum::high_cover};
    constexpr std::array bases{Datum::low_base, Datum::middle_base, Datum::high_base};
    for (std::size_t layer = 0; layer < thickest.size(); ++layer) {
      const MetarCloud* cloud = thickest.at(layer);
      if (cloud || all_known) set(covers.at(layer), cloud ? *cover_of(*cloud) : 0);
      if (cloud && cloud->base) set(bases.at(layer), *cloud->base);
      // Nobody sees what is above an overcast.
      if (cloud && cover_of(*cloud) == 1.0) all_known = false;
    }
    if (thickest[0]) set(Datum::low_form, static_cast<double>(form_of(*thickest[0])));
  }

  Weather weather;
  DataMask data = 0;

 private:
  void set(Datum datum, double value) {
    // A host may have filled in the report itself.
    if (!std::isfinite(value)) return;
    environment::put(weather, datum, value);
    data |= mask_of(datum);
  }

  bool has(std::string_view group) const { return std::ranges::count(report_.weather, group) > 0; }

  /// Several kinds in one group share its intensity.
  void add_falls(std::string_view group, std::array<double, 2>& rates) const {
    if (has_code(group, "VC") || has_code(group, "BL") || has_code(group, "DR")) return;
    const std::size_t intensity = group.starts_with('-') ? 0 : group.starts_with('+') ? 2 : 1;
    const auto kinds =
        std::ranges::count_if(falls, [&](const Fall& fall) { return has_code(group, fall.code); });
    for (const Fall& fall : falls) {
      if (!has_code(group, fall.code)) continue;
      const bool cold = report_.temperature.value_or(infinity) <= warmest_snow && !has_code(group, "FZ");
      const bool frozen = fall.frozen || (fall.code == "UP" && cold);
      rates.at(frozen ? 1 : 0) += fall.rates.at(intensity) / static_cast<double>(kinds);
    }
  }

  CloudForm form_of(const MetarCloud& cloud) const {
    const auto heaped = [](const MetarCloud& any) { return any.type == "CB" || any.type.ends_with("CU"); };
    if (cloud.type == "SC") return CloudForm::stratocumulus;
    if (cloud.type == "ST" || cloud.amount == "VV") return CloudForm::stratus;
    if (cover_of(cloud) < 0.5 || std::ranges::any_of(report_.clouds, heaped)) return CloudForm::cumulus;
    if (cloud.amount == "OVC" && weather.rain + weather.snowfall >= 1) return CloudForm::nimbostratus;
    return cloud.base < highest_stratus ? CloudForm::stratus : CloudForm::stratocumulus;
  }

  const Metar& report_;
};

}  // namespace

Result<ObservedWeather> observed_weather(const Metar& report, const GeoOrigin& geo_origin,
                                         const WeatherStation& station, DataMask required) {
  const Status sound = first_failure({check_range("geo_origin.north", geo_origin.north, -360, 360),
                                      check_range("a station's elevation", station.elevation, -500, 9000)});
  if (!sound) return sound.error();
  Observer observer(report);
  observer.air(station.elevation);
  observer.wind(geo_origin.north);
  observer.present_weather();
  observer.sight();
  observer.clouds();
  if (observer.data == 0 || report.nil) {
    return fail(ErrorCode::bad_message,
                {"the report of ", report.station, report.nil ? " is NIL, and" : "", " gives no weather"});
  }
  if (const DataMask lacking = required & all_weather & ~observer.data; lacking != 0)
    return fail(ErrorCode::bad_message, {"the report of ", report.station, " gives no ", names_of(lacking)});
  const ObservedWeather message{observer.weather, observer.data, station.at, station.radius};
  if (const Status valid = environment::validate(message); !valid) return valid.error();
  return message;
}

}  // namespace dtc
