// The groups of a report, after WMO code FM 15 and the United States' FMH-1.

#include "services/environment/metar_groups.hpp"

#include <algorithm>
#include <cmath>

#include "services/base/text.hpp"

namespace dtc::environment {
namespace {

constexpr double knot = 1852.0 / 3600;        // m/s
constexpr double statute_mile = 1609.344;     // m
constexpr double hundred_feet = 30.48;        // m
constexpr double inch_of_mercury = 3386.389;  // Pa
constexpr double farthest_reported = 10'000;  // m
constexpr double strongest_wind = 150;        // m/s

using Forms = std::initializer_list<std::string_view>;

bool is_any(std::string_view group, Forms forms) {
  return std::ranges::any_of(forms, [&](std::string_view form) { return has_form(group, form); });
}

bool is_slashes(std::string_view group) {
  return !group.empty() && group.find_first_not_of('/') == std::string_view::npos;
}

/// Takes a group apart from its start.
class Cursor {
 public:
  explicit Cursor(std::string_view group) : rest_(group) {}

  /// Takes the first of these forms that is next, and returns it; or nothing.
  std::string_view take(Forms forms) {
    for (const std::string_view form : forms) {
      const std::string_view start = rest_.substr(0, form.size());
      if (!has_form(start, form)) continue;
      rest_.remove_prefix(form.size());
      return start;
    }
    return {};
  }
  bool skip(Forms forms) { return !take(forms).empty(); }
  std::optional<double> number(Forms forms) {
    const std::string_view digits = take(forms);
    return digits.empty() ? std::nullopt : std::optional<double>(number_in(digits));
  }
  std::string_view rest() const { return rest_; }
  bool done() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

/// Runways, recent weather, wind shear, the sea, rainfall, and marks that say how a report was made.
bool is_passed_over(std::string_view group) {
  Cursor cursor(group);
  if (cursor.skip({"R99/", "R99a/", "R99aa/", "R///", "R/SNOCLO", "RF99.9/", "RF//", "QFE9", "REaa", "RE//",
                   "RE-", "RE+", "W99/", "WM99/", "W///"}))
    return true;
  return is_any(group, {"AUTO",     "COR",      "CCa",      "RRa",   "RTD",      "AMD",      "$",
                        "WS",       "ALL",      "RWY",      "RWY99", "RWY99a",   "R99",      "R99a",
                        "TKOF",     "LDG",      "SNOCLO",   "RVRNO", "99999999", "99//////", "999999//",
                        "9999//99", "99CLRD99", "99CLRD//", "NDV",   "CORR",     "99SNOCLO", "SLP999"});
}

/// A forecast, or a military colour state, which a forecast follows without a word of its own.
bool starts_trend(std::string_view group) {
  if (is_any(group, {"NOSIG", "BECMG", "TEMPO", "INTER", "FM9999", "PROB99"})) return true;
  Cursor cursor(group);
  while (cursor.skip({"BLACK", "BLU", "WHT", "GRN", "YLO", "AMB", "RED"})) cursor.skip({"+", "9"});
  return cursor.done();
}

std::string joined(Groups groups) {
  std::string text;
  for (const std::string_view group : groups) text.append(text.empty() ? "" : " ") += group;
  return text;
}

/// Reads the groups between the time and the trend. Each reader says whether the group was sound and its own.
class Body {
 public:
  explicit Body(Metar& report) : report_(report) {}

  bool read(std::string_view group) {
    if (whole_miles_) return miles(group);
    return missing(group) || is_passed_over(group) || wind(group) || veering(group) || visibility(group) ||
           miles(group) || weather(group) || cloud(group) || temperatures(group) || pressure(group);
  }
  /// Whether it waits for the fraction that follows a whole number of miles.
  bool waits() const { return whole_miles_.has_value(); }

 private:
  bool missing(std::string_view group) {
    if (group == "NIL" || group == "FINO") return report_.nil = true;
    if (group != "M" && !is_slashes(group))
      return is_any(group, {"////SM", "////NDV", "///V///", "Q////", "A////", "MMMMM", "MMMMMKT"});
    const bool before_clouds = report_.clouds.empty() && !report_.temperature;
    if (group == "//" || (group == "M" && before_clouds)) report_.weather_missing = true;
    if (group.size() == 6 || group.size() == 9) report_.clouds.emplace_back();
    return true;
  }

  bool wind(std::string_view group) {
    Cursor cursor(group);
    const std::optional<double> from = cursor.number({"999"});
    if (report_.wind_speed || (!from && !cursor.skip({"VRB", "///"}))) return false;
    cursor.skip({"P"});
    const std::optional<double> speed = cursor.number({"999", "99"});
    if (!speed && !cursor.skip({"//"})) return false;
    std::optional<double> gust;
    if (cursor.skip({"GP", "G"})) {
      gust = cursor.number({"999", "99"});
      if (!gust && !cursor.skip({"//"})) return false;
    }
    const std::string_view name = cursor.take({"KTS", "KT", "MPS", "KMH"});
    const double unit = name == "MPS" ? 1 : name == "KMH" ? 1 / 3.6 : knot;
    const double most = std::max(speed.value_or(0), gust.value_or(0)) * unit;
    if (name.empty() || !cursor.done() || from > 360.0 || most > strongest_wind) return false;
    report_.wind_from = from;
    if (speed) report_.wind_speed = *speed * unit;
    if (gust) report_.gust = *gust * unit;
    return true;
  }

  bool veering(std::string_view group) {
    if (!has_form(group, "999V999")) return false;
    report_.veers_from = number_in(group.substr(0, 3));
    report_.veers_to = number_in(group.substr(4));
    return report_.veers_from <= 360.0 && report_.veers_to <= 360.0;
  }

  bool see(double metres, bool or_more) {
    if (report_.visibility) return false;
    report_.visibility = metres;
    report_.or_more = or_more;
    // An M before this stood for the wind.
    if (report_.clouds.empty()) report_.weather_missing = false;
    return true;
  }

  bool visibility(std::string_view group) {
    if (group == "CAVOK") return report_.cavok = see(farthest_reported, true);
    Cursor cursor(group);
    if (is_any(group, {"9KM", "99KM"})) return see(*cursor.number({"99", "9"}) * 1000, group == "10KM");
    const bool more = cursor.take({"P", "M"}) == "P";
    const std::optional<double> metres = cursor.number({"9999"});
    cursor.skip({"M", "NDV", "NE", "NW", "SE", "SW", "N", "E", "S", "W"});
    if (!metres || !cursor.done()) return false;
    // The first prevails, and a second is the least in some direction.
    if (report_.visibility) return true;
    return metres == 9999.0 ? see(farthest_reported, true) : see(*metres, more);
  }

  bool miles(std::string_view group) {
    if (!whole_miles_ && has_form(group, "9")) {
      whole_miles_ = number_in(group);
      return true;
    }
    Cursor cursor(group);
    const bool more = cursor.take({"P", "M"}) == "P";
    // Some stations leave out the blank in "1 1/2SM".
    if (!whole_miles_ && has_form(cursor.rest(), "99/9SM")) whole_miles_ = cursor.number({"9"});
    const std::optional<double> number = cursor.number({"999", "99", "9"});
    const std::optional<double> divisor = cursor.skip({"/"}) ? cursor.number({"99", "9"}) : 1;
    if (!number || !divisor || *divisor == 0 || cursor.rest() != "SM") return false;
    const double distance = whole_miles_.value_or(0) + *number / *divisor;
    if (whole_miles_ && *number >= *divisor) return false;
    whole_miles_.reset();
    // Automatic stations report no more than ten.
    return see(distance * statute_mile, more || distance == 10);
  }

  bool weather(std::string_view group) {
    if (group == "NSW") return true;
    Cursor cursor(group);
    cursor.skip({"+", "-"});
    cursor.skip({"VC"});
    bool any = false;
    while (cursor.skip({"MI", "BC", "PR", "DR", "BL", "SH", "TS", "FZ", "DZ", "RA",
                        "SN", "SG", "IC", "PL", "GR", "GS", "UP", "BR", "FG", "FU",
                        "VA", "DU", "SA", "HZ", "PY", "PO", "SQ", "FC", "SS", "DS"}))
      any = true;
    if (!any || !cursor.done()) return false;
    report_.weather.emplace_back(group);
    return true;
  }

  bool cloud(std::string_view group) {
    if (is_any(group, {"SKC", "CLR", "NSC", "NCD"})) {
      report_.clouds.push_back({std::string(group)});
      return true;
    }
    Cursor cursor(group);
    const std::string_view amount = cursor.take({"FEW", "SCT", "BKN", "OVC", "VV", "///"});
    const std::optional<double> height = cursor.number({"999"});
    const bool sound = height || cursor.skip({"///"}) || amount == "///";
    const std::string_view type =
        cursor.take({"TCU", "ACC", "CB", "CU", "SC", "ST", "NS", "AS", "AC", "CI", "CS", "CC", "CF", "SF"});
    if (type.empty()) cursor.skip({"///"});
    if (amount.empty() || !sound || !cursor.done()) return false;
    MetarCloud& layer = report_.clouds.emplace_back();
    if (amount != "///") layer.amount = amount;
    if (height) layer.base = *height * hundred_feet;
    layer.type = type;
    return true;
  }

  bool temperatures(std::string_view group) {
    Cursor cursor(group);
    const auto degrees = [&](std::optional<double>& value) {
      if (cursor.skip({"//", "XX", "MM"})) return true;
      const double sign = cursor.skip({"M", "-"}) ? -1 : 1;
      value = cursor.number({"99"});
      if (value) *value *= sign;
      return value.has_value();
    };
    std::optional<double> air;
    std::optional<double> dew;
    if (report_.temperature || !degrees(air) || !cursor.skip({"/"})) return false;
    if (!cursor.done() && cursor.rest() != "M" && !(degrees(dew) && cursor.done())) return false;
    // Rounding and separate sensors can put a dew point a little above the temperature.
    if (air > 70.0 || (air && dew > *air + 2)) return false;
    report_.temperature = air;
    report_.dew_point = dew;
    return true;
  }

  bool pressure(std::string_view group) {
    Cursor cursor(group);
    const std::string_view letter = cursor.take({"QNH", "Q", "A"});
    const std::optional<double> number = cursor.number({"9999", "999"});
    const bool inches = letter == "A" || cursor.skip({"INS"});
    if (letter.empty() || !number || !cursor.done()) return false;
    report_.pressure = *number * (inches ? inch_of_mercury / 100 : 100);
    return report_.pressure >= 85'000.0 && report_.pressure <= 110'000.0;
  }

  Metar& report_;
  std::optional<double> whole_miles_;
};

/// The T group has tenths of a degree. Remarks are free text, so it counts only where the body agrees.
void refine_temperatures(Groups remarks, Metar& report) {
  const auto refine = [](std::optional<double>& value, std::string_view digits) {
    if (!is_any(digits, {"0999", "1999"})) return;
    const double exact = number_in(digits.substr(1)) / (digits[0] == '1' ? -10.0 : 10.0);
    if (value ? std::abs(exact - *value) <= 1.5 : std::abs(exact) <= 70) value = exact;
  };
  for (const std::string_view group : remarks) {
    if (!is_any(group, {"T9999", "T99999999", "T9999////"})) continue;
    refine(report.temperature, group.substr(1, 4));
    refine(report.dew_point, group.substr(5));
  }
}

bool read_time(std::string_view group, Metar& report) {
  if (!is_any(group, {"999999Z", "999999"})) return false;
  report.day = number_in(group.substr(0, 2));
  report.hour = number_in(group.substr(2, 2));
  report.minute = number_in(group.substr(4, 2));
  return report.day >= 1 && report.day <= 31 && report.hour * 60 + report.minute <= 1440 &&
         report.minute < 60;
}

}  // namespace

bool has_form(std::string_view group, std::string_view form) {
  return std::ranges::equal(group, form, [](char given, char wanted) {
    const bool digit = given >= '0' && given <= '9';
    const bool letter = given >= 'A' && given <= 'Z';
    return given == wanted || (digit && (wanted == '9' || wanted == 'x')) ||
           (letter && (wanted == 'a' || wanted == 'x'));
  });
}

int number_in(std::string_view digits) {
  int number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

Result<Metar> decode_metar(Groups groups) {
  Metar report{.text = joined(groups)};
  const auto refuse = [&](const Words& why) {
    return fail(ErrorCode::bad_message,
                {report.station.empty() ? "a report" : "the report of ", report.station, " ", why});
  };
  const auto garbled = [&](const char* what, std::string_view group) {
    return refuse(std::string("has a garbled ").append(what).append(", '").append(group.substr(0, 40)) + "'");
  };
  for (; !groups.empty() && is_any(groups[0], {"METAR", "SPECI", "COR", "AMD"}); groups = groups.subspan(1))
    report.special = report.special || groups[0] == "SPECI";
  if (groups.empty() || has_form(groups[0], "999999Z")) return refuse("has no station");
  if (groups[0] == "TAF") return refuse("is a TAF, and forecasts are not read");
  if (!has_form(groups[0], "axxx")) return garbled("station", groups[0]);
  report.station = groups[0];
  if (groups.size() == 1 || groups[1] == "NIL" || groups[1].ends_with("KT")) return refuse("has no time");
  if (!read_time(groups[1], report)) return garbled("time", groups[1]);

  const auto remarks =
      std::ranges::find_if(groups.subspan(2), [](auto g) { return g == "RMK" || g == "RMKS"; });
  const auto trend = std::find_if(groups.begin() + 2, remarks, starts_trend);
  Body body(report);
  for (auto group = groups.begin() + 2; group != trend; ++group) {
    const bool waited = body.waits();
    if (!body.read(*group)) return garbled("group", waited ? joined({group - 1, 2}) : *group);
  }
  if (body.waits()) return garbled("group", trend[-1]);
  report.trend = joined({trend, remarks});
  if (remarks != groups.end()) {
    report.remarks = joined({remarks + 1, groups.end()});
    refine_temperatures({remarks, groups.end()}, report);
    // The sensor of present weather is out of order.
    if (std::find(remarks, groups.end(), "PWINO") != groups.end()) report.weather_missing = true;
  }
  return report;
}

}  // namespace dtc::environment
