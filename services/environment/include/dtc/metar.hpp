#pragma once

// Aerodrome weather reports: METAR and SPECI. See docs/weather-feeds.md. Any thread may call these.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <dtc/sky.hpp>

namespace dtc {

/// A group such as "BKN028", "FEW015CB", "VV001" or "NSC".
struct MetarCloud {
  std::string amount;          ///< FEW, SCT, BKN, OVC, VV, SKC, CLR, NSC or NCD; empty for "///".
  std::optional<double> base;  ///< m above the station; for VV, the vertical visibility.
  std::string type;            ///< Such as CB or TCU, if it has one.
};

/// What a report says, in SI units. What it leaves out, or gives as slashes, is empty.
struct Metar {
  std::string text;  ///< The report, in capitals and on one line.
  std::string station;
  int day = 1;  ///< Of the month, in UTC, as are the next two.
  int hour = 0;
  int minute = 0;
  std::optional<double> time;  ///< As in `Sky`, if a date stood before the report.
  bool special = false;        ///< It is a SPECI.
  bool nil = false;            ///< The station made no observation.

  std::optional<double> wind_from;   ///< Degrees clockwise from true north. Empty too if it is variable.
  std::optional<double> wind_speed;  ///< m/s
  std::optional<double> gust;        ///< m/s
  std::optional<double> veers_from;  ///< Degrees: the direction varies clockwise from this to the next.
  std::optional<double> veers_to;
  std::optional<double> visibility;  ///< m, prevailing.
  bool or_more = false;              ///< The visibility is the most that is reported, as in "9999".
  bool cavok = false;
  std::vector<std::string> weather;  ///< Present weather, such as "-RA" and "BR".
  bool weather_missing = false;      ///< It was not observed, so its absence says nothing.
  std::vector<MetarCloud> clouds;
  std::optional<double> temperature;  ///< Degrees Celsius, in tenths if the remarks have them.
  std::optional<double> dew_point;
  std::optional<double> pressure;  ///< Pa at sea level: the altimeter setting, QNH.
  std::string trend;               ///< The forecast, as text. It sets none of the above.
  std::string remarks;             ///< What follows "RMK".
};

inline constexpr std::size_t max_metar_size = 4096;                         ///< Bytes of one report.
inline constexpr std::size_t max_metar_file_size = std::size_t{64} << 20U;  ///< Bytes.

/// Decodes a text that holds exactly one report. The error names the group that is garbled or missing.
Result<Metar> read_metar(std::string_view text);

struct MetarFile {
  std::vector<Metar> reports;  ///< In the file's order.
  std::vector<Error> garbled;  ///< One for each report that was left out, naming its line and group.
};

/// Decodes a file's bytes as they were downloaded. It fails only if no report in it is sound.
Result<MetarFile> read_metars(std::string_view text);

/// Where a report holds.
struct WeatherStation {
  Vec2 at;
  double radius = 10'000;  ///< m
  double elevation = 0;    ///< m above the sea, to which the pressure is brought.
};

/// A message whose mask holds only what the report gave. It fails for a report that gave nothing, or that
/// lacks any of the `required` data, which it names.
Result<ObservedWeather> observed_weather(const Metar& report, const GeoOrigin& geo_origin = {},
                                         const WeatherStation& station = {}, DataMask required = 0);

}  // namespace dtc
