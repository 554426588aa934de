#pragma once

// The parts of `read_scenario`. Each asks for all of its keys whatever it finds, which makes them known.

#include <optional>
#include <string_view>
#include <vector>

#include "adapters/scenario/document.hpp"
#include "adapters/scenario/scenario.hpp"

namespace dtc::scenario {

/// [[soil]], [terrain] and [soil_map].
void read_ground(const Value& top, Scenario& scenario);

/// [[model]], [[vehicle]], [[wheel]] and [[explosion]]. The duration, grid and peers must have been read.
void read_actors(const Value& top, Scenario& scenario);

/// Leaves the default where there is no value.
template <class T, class Found>
void assign(T& setting, const std::optional<Found>& found) {
  if (found) setting = static_cast<T>(*found);
}

/// The item that the value names, among soils or models.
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
