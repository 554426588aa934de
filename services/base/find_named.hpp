#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "services/base/text.hpp"

namespace dtc {

/// The row of a table that has a name; or else an error that suggests the nearest.
template <class T>
Result<T> find_named(std::span<const T> table, std::string_view what, std::string_view name) {
  std::vector<std::string_view> names;
  for (const T& each : table) {
    if (each.name == name) return each;
    names.push_back(each.name);
  }
  constexpr std::size_t longest_shown = 64;
  name = name.substr(0, longest_shown);
  return fail(ErrorCode::invalid_argument,
              {"there is no ", what, " '", name, "'; the nearest is '", nearest_name(name, names), "'"});
}

}  // namespace dtc
