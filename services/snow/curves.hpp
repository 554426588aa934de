#pragma once

#include <cstdint>

#include "services/base/curves.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::shaping {

/// 0 up to `low` and 1 from `high`, with level ends. Equal limits make a step, just after them.
inline double eased(double low, double high, double value) {
  if (value <= low) return 0;
  if (value >= high) return 1;
  return s_curve((value - low) / (high - low));
}

/// Exact between equal values, and cheaper than `std::lerp`.
inline double between(double a, double b, double t) {
  return a + (b - a) * t;
}

/// Cheaper than `std::floor` on a plain x86-64.
inline std::int64_t whole_below(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

/// The unit vector of a bearing in degrees clockwise from north.
inline Vec2 towards(double bearing) {
  return {std::sin(radians(bearing)), std::cos(radians(bearing))};
}

/// From 0 to 1. Dry snow starts to blow at about 5 m/s (Liston et al. 2007).
inline double drifting(double wind_speed) {
  return std::clamp((wind_speed - 5) / 10, 0.0, 1.0);
}

}  // namespace dtc::shaping
