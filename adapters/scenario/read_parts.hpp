#pragma once

// The parts of `read_scenario`. Each asks for all of its keys whatever it finds, which makes them known.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/scenario/document.hpp"
#include "adapters/scenario/scenario.hpp"

namespace dtc::scenario {

/// [[soil]], [terrain] and [soil_map].
void read_ground(const Value& top, Scenario& scenario);

/// A unit's name, or its length in metres.
std::optional<double> read_unit(const Value& value);
/// For what may be spelled as a name or a number, such as a band.
std::string read_label(const Value& value);

/// [network], with its partitions.
void read_network(const Value& table, Scenario& scenario);

/// Reads the keys that all actors share. The scenario's duration, grid and peers must have been read.
class Cast {
 public:
  explicit Cast(const Scenario& scenario) : scenario_(scenario) {}

  /// Names the next actor of a kind, and reads its `peer`.
  Role role(const Value& table, const std::string& kind);
  /// Its `time`, or zero.
  double time(const Value& table) const;
  /// A place that must be given.
  Vec2 place(const Value& value) const;
  /// Two opposite corners.
  std::optional<Box2> area(const Value& value) const;

 private:
  const Scenario& scenario_;
  std::map<std::string, int> counts_;
};

/// The standard models, and each [[model]].
std::vector<VehicleModel> read_models(const Value& top);

/// The model of a [[wheel]].
VehicleModel read_lone_wheel(const Value& table);

/// A `speed` and a `path`, or else `at`, which makes a path of one place. Gives the path's length.
double read_way(const Value& table, const Cast& cast, double fastest, double& speed, std::vector<Vec2>& path);

/// [[vehicle]], [[wheel]] and [[person]].
void read_drives(const Value& top, const std::vector<VehicleModel>& models, Cast& cast, Scenario& scenario);

struct Munition {
  std::string name;
  double tnt = 0;     ///< kg
  double height = 0;  ///< m above the ground at which it bursts.
};

/// The standard munitions, and each [[munition]].
std::vector<Munition> read_munitions(const Value& top);

/// What the table leaves out comes from the munition that its key `base` names.
Munition read_munition(const Value& table, std::string_view base, const std::vector<Munition>& known);

/// [[explosion]].
void read_explosions(const Value& top, const std::vector<Munition>& known, Cast& cast, Scenario& scenario);

/// [dis], with its entities and munitions.
DisPlan read_dis(const Value& table, const std::vector<VehicleModel>& models,
                 const std::vector<Munition>& munitions, Cast& cast);

/// [[trench]], [[berm]], [[fighting_position]] and [[levelled_area]].
void read_orders(const Value& top, Cast& cast, Scenario& scenario);

/// [[features]], [[feature]] and [[removal]].
void read_features(const Value& top, Cast& cast, Scenario& scenario);

/// [[route]], [[mover]] and [[sight_line]].
void read_questions(const Value& top, Cast& cast, Scenario& scenario);

/// [snow] and [[snow_change]].
void read_snow(const Value& top, const Cast& cast, Scenario& scenario);

/// The `weather` of a [[snow_change]], within its `hours`.
std::vector<SnowWeather> read_weather(const Value& table);

/// [environment] and [[weather_change]], with what the next reads. The snow must have been read.
void read_environment(const Value& top, Cast& cast, Scenario& scenario);

/// [[smoke]] and [[flare]], with [[smoke_source]] and [[flare_round]].
void read_firings(const Value& top, Cast& cast, double duration, EnvironmentPlan& plan);

/// [sea], [[sea_change]] and [[boat]].
void read_sea(const Value& top, Cast& cast, Scenario& scenario);

/// UTC, from TOML's own date and time, or from text.
std::optional<double> read_date(const Value& value);

/// Gives the value, and refuses one that is present where the model lacks what it describes.
inline Value only_with(bool fitted, std::string_view part, Value value) {
  if (!fitted && value.present()) value.refuse({"applies only to a model with ", part});
  return value;
}

/// Leaves the default where there is no value.
template <class T, class Found>
void assign(T& setting, const std::optional<Found>& found) {
  if (found) setting = static_cast<T>(*found);
}

/// The item that the value names, among soils, models or munitions.
template <class Item>
std::optional<Item> named(const Value& value, std::string_view kind, const std::vector<Item>& items) {
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const Item& item : items) names.emplace_back(item.name);
  const std::optional<std::size_t> index = value.choice(kind, names);
  return index ? std::optional(items[*index]) : std::nullopt;
}

/// Adds the item, in place of any other with its name.
template <class Item>
void define(std::vector<Item>& items, const Item& item) {
  std::erase_if(items, [&](const Item& other) { return other.name == item.name; });
  items.push_back(item);
}

}  // namespace dtc::scenario
