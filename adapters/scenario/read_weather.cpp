#include <algorithm>
#include <cmath>

#include "adapters/scenario/measurements.hpp"
#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr double hour = 3600;               // s
constexpr double most_hours = 87'840;       // Ten years,
constexpr std::size_t most_rows = 100'000;  // and the spells, that `weather_snow` takes at once.

/// A key of a steady spell, or a column of a file.
struct Element {
  std::string_view key;
  double SnowWeather::* member;
  Quantity quantity;
  double unit = 1;  ///< The member's, in the quantity's.
};

const std::vector<Element>& elements() {
  using enum Dimension;
  using W = SnowWeather;
  constexpr Need optional = Need::whole;
  static const std::vector<Element> all{
      {"temperature", &W::temperature, {{"temperature", "air temperature", "temp"}, temperature, -90, 60}},
      {"snowfall", &W::snowfall, {{"snowfall", "snow fall"}, precipitation, 0, 100 / hour}, 1 / hour},
      {"rain", &W::rain, {{"rain", "rain"}, precipitation, 0, 500 / hour, optional}, 1 / hour},
      {"humidity", &W::humidity, {{"humidity", "relative humidity", "rh"}, ratio, 0, 1.1, optional}, 0.01},
      {"wind_speed", &W::wind_speed, {{"wind speed"}, speed, 0, 100, optional}},
      {"pressure", &W::pressure, {{"pressure", "air pressure"}, pressure, 20'000, 120'000, optional}},
      {"shortwave", &W::shortwave, {{"shortwave", "short wave"}, irradiance, 0, 1500, optional}},
      {"longwave", &W::longwave, {{"longwave", "long wave"}, irradiance, 0, 700, optional}},
  };
  return all;
}

/// `values` has one for each element, in its member's unit, or NaN.
SnowWeather spell_of(std::span<const double> values) {
  SnowWeather spell{.longwave = NAN};
  for (std::size_t i = 0; i < elements().size(); ++i) {
    const auto& [key, member, quantity, unit] = elements()[i];
    // A change of units may round a value at its limit past that.
    const double limit = std::round(quantity.high / unit);
    if (!std::isnan(values[i])) spell.*member = std::min(values[i], limit);
  }
  // A partly cloudy sky, by Stefan and Boltzmann's law with an emissivity of 0.85.
  if (std::isnan(spell.longwave))
    spell.longwave = 0.85 * 5.670374e-8 * std::pow(spell.temperature + 273.15, 4);
  return spell;
}

/// It is cut into spells of up to an hour, which can be spread over a scenario's time.
std::vector<SnowWeather> steady(const Value& table) {
  std::vector<double> values;
  for (const auto& [key, member, quantity, unit] : elements())
    values.push_back(
        table[key].number({quantity.low / unit, std::round(quantity.high / unit)}).value_or(NAN));
  const double hours = table["hours"].required().number({0.001, most_hours}).value_or(1);
  SnowWeather spell = spell_of(values);
  spell.duration = hours * hour / std::ceil(hours);
  return std::vector(static_cast<std::size_t>(std::ceil(hours)), spell);
}

Result<std::vector<SnowWeather>> from_file(const std::filesystem::path& path) {
  // The columns that drive Essery's Factorial Snow Model, which have no header.
  const std::vector<std::string> fsm{"year",
                                     "month",
                                     "day",
                                     "hour",
                                     "shortwave W/m2",
                                     "longwave W/m2",
                                     "snowfall kg/m2/s",
                                     "rain kg/m2/s",
                                     "temperature K",
                                     "humidity %",
                                     "wind speed m/s",
                                     "pressure Pa"};
  std::vector<Quantity> quantities;
  for (const Element& element : elements()) quantities.push_back(element.quantity);
  quantities.push_back({{"duration"}, Dimension::time, 0, most_hours * hour, Need::whole});
  Result<Measurements> rows = read_measurements(path, quantities, most_rows, fsm);
  if (!rows) return rows.error();
  std::vector<SnowWeather> spells;
  for (std::vector<double>& row : *rows) {
    for (std::size_t i = 0; i < elements().size(); ++i) row[i] /= elements()[i].unit;
    spells.emplace_back(spell_of(row)).duration = std::isnan(row.back()) ? hour : row.back();
  }
  return spells;
}

/// Cuts the spells to the hours that the value gives.
void keep_within(const Value& value, std::vector<SnowWeather>& spells) {
  const std::vector<Value> ends = value.list(2, 2);
  if (ends.empty()) return;
  const double from = ends[0].number({0, infinity}).value_or(0) * hour;
  const double to = ends[1].number({0, infinity}).value_or(0) * hour;
  double end = 0;
  for (SnowWeather& spell : spells) {
    const double start = end;
    end += spell.duration;
    spell.duration = std::min(end, to) - std::max(start, from);
  }
  std::erase_if(spells, [](const SnowWeather& spell) { return spell.duration <= 0; });
  if (from >= to || to > end + 1)
    value.refuse({"must rise, and end within the file's ", end / hour, " hours"});
}

}  // namespace

std::vector<SnowWeather> read_weather(const Value& table) {
  const Value weather = table["weather"];
  const Value hours = table["hours"];
  if (!weather.is_text() && hours.present()) hours.refuse({"applies only to a file of weather"});
  if (weather.is_table()) return steady(weather);
  const std::optional<std::filesystem::path> path = weather.path();
  if (!path) return {};
  Result<std::vector<SnowWeather>> spells = from_file(*path);
  if (!spells) {
    weather.refuse({"is refused: ", spells.error().message});
    return {};
  }
  keep_within(hours, *spells);
  return *std::move(spells);
}

}  // namespace dtc::scenario
