#pragma once

// What the C interfaces of the adapters share.

#include <cmath>
#include <optional>

#include "capi/commands.hpp"
#include "capi/relays.hpp"
#include "capi/tables.hpp"

namespace dtc::capi {

/// The whole body of a function that makes a handle around what `make` gives.
template <class Handle>
dtc_status make_handle(Handle** to, const char* name, const auto& make) noexcept {
  return guarded([&] {
    Handle*& handle = cleared(to, name);
    auto made = make();
    if (!made) return made.status();
    handle = new Handle{*std::move(made)};
    return Status{};
  });
}

inline std::optional<double> unless_nan(double value) {
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

inline std::optional<Vec2> unless_nan(dtc_vec2 c) {
  return std::isnan(c.x) && std::isnan(c.y) ? std::nullopt : std::optional(to_own<Vec2>(c));
}

template <class Text = std::string>
std::vector<Text> read_texts(const char* const* first, std::size_t count, const char* name) {
  std::vector<Text> all;
  for (const char* text : items(first, count, name)) all.emplace_back(not_null(text, name));
  return all;
}

/// Copies as much as fits before a terminating zero, into room that is all zeros.
inline void copy_cut(std::string_view text, std::span<char> room) {
  text.copy(room.data(), room.size() - 1);
}

}  // namespace dtc::capi
