#pragma once

// The words for the core's enumerations in scenarios, reports and the viewer's messages.

#include <array>
#include <string_view>

#include <dtc/mobility.hpp>
#include <dtc/snow.hpp>

namespace dtc::scenario {

/// In the order of `Spectrum`.
inline  /// In the order of `Spectrum`.
    constexpr std::array<std::string_view, 3>
        spectrum_names{"pierson-moskowitz", "jonswap", "measured"};

inline const char* name_of(Season value) {
  constexpr std::array names{"summer", "autumn", "winter", "spring"};
  return names.at(static_cast<std::size_t>(value));
}

inline const char* name_of(RouteOutcome value) {
  constexpr std::array names{"found", "unreachable", "start_blocked", "goal_blocked", "gave_up", "pending"};
  static_assert(names.size() == static_cast<std::size_t>(RouteOutcome::pending) + 1);
  return names.at(static_cast<std::size_t>(value));
}

inline const char* name_of(Hindrance value) {
  constexpr std::array names{"none",    "no_ground", "soft_soil", "slope",  "side_slope", "step",
                             "gap",     "water",     "building",  "trees",  "obstacle",   "host",
                             "pending", "snow",      "ice",       "aground"};
  static_assert(names.size() == static_cast<std::size_t>(Hindrance::aground) + 1);
  return names.at(static_cast<std::size_t>(value));
}

inline const char* name_of(Visibility value) {
  constexpr std::array names{"clear", "behind_ground", "behind_feature", "pending", "no_ground"};
  static_assert(names.size() == static_cast<std::size_t>(Visibility::no_ground) + 1);
  return names.at(static_cast<std::size_t>(value));
}

}  // namespace dtc::scenario
