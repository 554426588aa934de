#include <algorithm>

#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/read_parts.hpp"
#include "adapters/scenario/text_file.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_weather_changes = 1000;
constexpr std::size_t max_named_faults = 10;  // Of one file.
constexpr double hour = 3600;                 // s
constexpr double max_skipped = 366 * 24;      // Hours, of all changes together.

/// All data but the wind, which a scenario gives by its speed and direction.
std::vector<Datum> plain_data() {
  std::vector<Datum> data;
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    if ((mask_of(static_cast<Datum>(i)) & wind_data) == 0) data.push_back(static_cast<Datum>(i));
  }
  return data;
}

UniformWeather read_values(const Value& table) {
  UniformWeather written{.data = 0};
  for (const Datum datum : plain_data()) {
    const Value value = table[name_of(datum)];
    if (!value.present()) continue;
    double number = 0;
    if (choices_of(datum).empty()) {
      assign(number, value.any_number());
    } else {
      assign(number, value.choice(name_of(datum), choices_of(datum)));
    }
    if (const Status set = set_value(written.weather, datum, number); !set)
      value.refuse({"is refused: ", set.error().message});
    written.data |= mask_of(datum);
  }
  return written;
}

DataMask read_required(const Value& list) {
  const std::vector<Datum> data = plain_data();
  std::vector<std::string_view> names{"wind"};
  for (const Datum datum : data) names.push_back(name_of(datum));
  DataMask mask = 0;
  for (const Value& value : list.list(0, names.size())) {
    if (const auto index = value.choice("datum", names))
      mask |= *index == 0 ? wind_data : mask_of(data[*index - 1]);
  }
  return mask;
}

void keep_one_station(const Value& station, std::vector<Metar>& reports) {
  std::vector<std::string> names;
  names.reserve(reports.size());
  for (const Metar& report : reports) names.push_back(report.station);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  if (names.empty()) return;
  const std::string wanted = station.text().value_or(names[0]);
  if (!station.present() && names.size() > 1) {
    station.refuse({"is missing, and the reports are of ", names.size(), " stations, such as ", names[0],
                    " and ", names[1]});
  } else if (!std::ranges::binary_search(names, wanted)) {
    station.refuse({"is '", wanted, "', of which there is no report; the nearest name is '",
                    nearest_name(wanted, std::vector<std::string_view>(names.begin(), names.end())), "'"});
  }
  std::erase_if(reports, [&](const Metar& report) { return report.station != wanted; });
}

class ChangeReader {
 public:
  explicit ChangeReader(EnvironmentPlan& plan) : plan_(plan) {}

  /// Reads what [environment] and [[weather_change]] share. Call it in the order of time.
  void read(const Value& table, const std::string& name, WeatherChange change) {
    change.rate = table["time_rate"].number({0, 10'000});
    change.feed = read_feed(table, name);
    change.written = read_values(table);
    const Value speed = table["wind_speed"];
    const Value from = table["wind_from"];
    assign(wind_.speed, speed.number({0, 150}));
    assign(wind_.from, from.number({-360, 360}));
    if (speed.present() || from.present()) change.written.data |= wind_data;
    change.wind = wind_;
    plan_.changes.push_back(std::move(change));
  }

 private:
  std::optional<WeatherFeed> read_feed(const Value& table, const std::string& name) {
    constexpr std::array<std::string_view, 3> keys{"metar", "metar_file", "forecast"};
    std::optional<WeatherFeed> feed;
    const DataMask required = read_required(table["require"]);
    for (const std::string_view key : keys) {
      const Value value = table[key];
      if (!value.present()) continue;
      if (feed) value.refuse({"is one too many: give 'metar', 'metar_file' or 'forecast'"});
      feed = {value.source() + ": " + name + "." + std::string(key), {}, required};
      if (key == "forecast") {
        feed->what = value.path().value_or("");
      } else {
        std::vector<Metar> reports = key == "metar" ? written_reports(value) : filed_reports(value);
        keep_one_station(table["station"], reports);
        feed->what = std::move(reports);
      }
    }
    if (table["station"].present() && !(feed && feed->what.index() == 0))
      table["station"].refuse({"applies only with 'metar' or 'metar_file'"});
    if (!feed && table["require"].present())
      table["require"].refuse({"applies only with 'metar', 'metar_file' or 'forecast'"});
    return feed;
  }

  static std::vector<Metar> written_reports(const Value& value) {
    std::vector<Metar> reports;
    for (const Value& each : value.is_list() ? value.list(1, 10'000) : std::vector{value}) {
      Result<Metar> report = read_metar(each.text().value_or(""));
      if (report) {
        reports.push_back(*std::move(report));
      } else {
        each.refuse({"is refused: ", report.error().message});
      }
    }
    return reports;
  }

  /// Feeds do hold garbled reports, so those of a file are only warned of.
  std::vector<Metar> filed_reports(const Value& value) {
    const std::optional<std::filesystem::path> path = value.path();
    if (!path) return {};
    const Result<std::string> text = read_text_file(*path, "a file of reports", "METAR", max_metar_file_size);
    if (!text) {
      value.refuse({"is refused: ", text.error().message});
      return {};
    }
    Result<MetarFile> file = read_metars(*text);
    if (!file) {
      value.refuse({"is refused: ", in_file(path->string(), file.error().message)});
      return {};
    }
    const std::size_t named = std::min(file->garbled.size(), max_named_faults);
    for (std::size_t i = 0; i < named; ++i)
      plan_.warnings.push_back(in_file(path->string(), file->garbled[i].message) +
                               "; the report is left out");
    if (const std::size_t more = file->garbled.size() - named; more > 0)
      plan_.warnings.push_back(path->string() + ": more garbled reports: " + std::to_string(more));
    return std::move(file->reports);
  }

  EnvironmentPlan& plan_;
  Wind wind_;  // The last that was written.
};

void read_weather_grid(const Value& table, const Cast& cast, WeatherGrid& grid) {
  if (const std::optional<Box2> area = cast.area(table["area"]))
    grid.extent = {{area->min.x, area->min.y, grid.extent.min.z},
                   {area->max.x, area->max.y, grid.extent.max.z}};
  assign(grid.columns, table["columns"].whole_number({1, 4096}));
  assign(grid.rows, table["rows"].whole_number({1, 4096}));
  assign(grid.layers, table["layers"].whole_number({1, 32}));
}

void read_settings(const Value& table, const Cast& cast, const Scenario& scenario, EnvironmentPlan& plan) {
  EnvironmentSettings& settings = plan.settings;
  read_weather_grid(table["grid"], cast, settings.grid);
  settings.ground_level = table["ground_level"].number({-1e4, 1e4});
  assign(settings.roughness, table["roughness"].number({1e-4, 2}));
  assign(settings.seed, table["seed"].whole_number({0, 4e9}));
  std::vector<Soil> soils(standard_soils().begin(), standard_soils().end());
  for (const Soil& soil : scenario.soils) define(soils, soil);
  for (const Value& row : table["silt"].list(0, soils.size())) {
    settings.silt.push_back({named(row["soil"].required(), "soil", soils).value_or(Soil{}).name,
                             row["percent"].required().number({0, 100}).value_or(0)});
  }
  const Value models = table["models"];
  const std::optional<std::filesystem::path> path = models.path();
  if (!path) return;
  Result<std::string> list = read_text_file(*path, "a list of models", "plain");
  if (list && trimmed(*list).empty()) {
    models.refuse({"is refused: ", path->string(), " is empty; to choose no models, put a comment in it"});
  } else if (list) {
    plan.models = *std::move(list);
    plan.models_source = models.source() + ": environment.models is refused: " + path->string();
  } else {
    models.refuse({"is refused: ", list.error().message});
  }
}

void read_changes(const Value& list, const Cast& cast, ChangeReader& reader) {
  std::multimap<double, std::pair<Value, WeatherChange>> changes;  // By time, and then as written.
  double skipped = 0;
  for (const Value& table : list.list(0, max_weather_changes)) {
    WeatherChange change{{"weather change " + std::to_string(changes.size() + 1), table.source()},
                         cast.time(table),
                         read_date(table["date"])};
    const Value radius = table["radius"];
    if (table["at"].present() || radius.present()) {
      change.where = Neighbourhood{cast.place(table["at"])};
      assign(change.where->radius, radius.number({0, 1e7}));
      if (table["forecast"].present()) table["forecast"].refuse({"and 'at' exclude each other"});
    }
    change.skip = hour * table["hours"].number({0, max_time_to_pass / hour}).value_or(0);
    skipped += change.skip / hour;
    if (skipped > max_skipped)
      table["hours"].refuse({"brings the hours skipped past the limit of ", max_skipped});
    changes.emplace(change.time, std::pair(table, change));
  }
  for (auto& [time, each] : changes) reader.read(each.first, "weather_change", std::move(each.second));
}

}  // namespace

std::optional<double> read_date(const Value& value) {
  if (!value.present()) return std::nullopt;
  const Result<double> utc = read_utc(value.is_text() ? *value.text() : value.spelling());
  if (utc) return *utc;
  value.refuse({"is refused: ", utc.error().message});
  return std::nullopt;
}

void read_environment(const Value& top, Cast& cast, Scenario& scenario) {
  const Value table = top["environment"];
  auto plan = std::make_shared<EnvironmentPlan>();
  plan->source = table.source();
  read_settings(table, cast, scenario, *plan);
  ChangeReader reader(*plan);
  reader.read(table, "environment", {{"environment", table.source()}, 0, read_date(table["time"])});
  read_changes(top["weather_change"], cast, reader);
  read_firings(top, cast, scenario.duration, *plan);
  // A sea needs the environment's wind and light.
  if (!table.present() && !top["sea"].present() && plan->changes.size() == 1 && plan->firings.empty()) return;
  for (const Value& change : top["snow_change"].list(0, scenario.snow.size())) {
    if (change["weather"].is_table()) {
      change["weather"].refuse(
          {"would act on the snow alone, while the environment's weather acts on it too: "
           "write it as a [[weather_change]] with 'hours'"});
    }
  }
  scenario.environment = std::move(plan);
}

}  // namespace dtc::scenario
