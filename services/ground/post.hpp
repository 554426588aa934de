#pragma once

#include <cstdint>

#include <dtc/soil.hpp>

namespace dtc {

inline constexpr double height_unit = 1e-4;  ///< m
inline constexpr double mass_unit = 0.1;     ///< kg per m2 of a post's area

inline constexpr std::int32_t max_post_height = 10'000'000;  ///< 1 km either way; compaction too.
inline constexpr std::int32_t max_post_loose = 100'000'000;

/// The change at one post from the undisturbed ground. Memory and wire hold these same integers.
struct Post {
  std::int32_t height = 0;      ///< Of the surface, in height units.
  std::int32_t loose = 0;       ///< Loose soil on top, in mass units.
  std::int32_t compaction = 0;  ///< Height lost by pressing the soil together.
  std::int32_t material = 0;    ///< The SoilId of the loose soil; zero when there is none.
  friend bool operator==(const Post&, const Post&) = default;
};

/// The nearest whole number. Cheaper than std::lround, which is a library call.
constexpr std::int64_t rounded(double value) {
  return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5));  // NOLINT(bugprone-incorrect-roundings)
}

}  // namespace dtc
