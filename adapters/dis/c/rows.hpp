#pragma once

// Reads the rows that a C host adds to the tables.

#include <sstream>

#include <dtc/dis/tables.hpp>

#include "capi/commands.hpp"

namespace dtc::dis {

inline constexpr std::size_t max_items = 100'000;

template <class T>
std::span<const T> list_of(const T* first, std::size_t count, const char* name) {
  if (count > max_items) capi::refuse({"'", name, "' has ", count, " items, and the limit is ", max_items});
  return capi::items(first, count, name);
}

/// They lie as far apart as the first is long.
template <class C>
std::vector<C> read_rows(const C* first, std::size_t count, const C& defaults, const char* name) {
  const auto* bytes = reinterpret_cast<const std::byte*>(list_of(first, count, name).data());
  std::vector<C> rows;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t stride = i == 0 ? 0 : rows[0].size;
    rows.push_back(capi::read_sized(reinterpret_cast<const C*>(bytes + i * stride), defaults, name));
    if (rows[i].size != rows[0].size)
      capi::refuse(
          {"the size of row ", i, " of '", name, "' is ", rows[i].size, ", and the first one's is ", stride});
  }
  return rows;
}

inline std::vector<TypePattern> read_types(const char* text, const char* row) {
  std::istringstream words(capi::not_null(text, "types"));
  std::vector<TypePattern> patterns;
  for (std::string word; words >> word;) {
    const Result<TypePattern> pattern = parse_type(word);
    if (!pattern) capi::refuse({"'", row, "': ", pattern.error().message});
    patterns.push_back(*pattern);
  }
  if (patterns.empty()) capi::refuse({"'", row, "': 'types' is empty"});
  return patterns;
}

}  // namespace dtc::dis
