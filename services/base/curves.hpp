#pragma once

#include <algorithm>
#include <cmath>

namespace dtc {

/// Takes 0 to 0 and 1 to 1, and is level at both.
constexpr double s_curve(double t) {
  return t * t * (3 - 2 * t);
}

/// From 0 at 0 and below to 1 at 1 and above, with no kink.
constexpr double smoothstep(double share) {
  return s_curve(std::clamp(share, 0.0, 1.0));
}

/// From 0 at `from` to 1 at `to`. `from` may be the greater.
constexpr double smoothstep(double from, double to, double x) {
  return smoothstep((x - from) / (to - from));
}

/// The slope at the middle of three heights, a step apart; one-sided beside a void.
inline double slope_across(double before, double here, double after, double step) {
  if (std::isnan(before)) return std::isnan(after) ? 0 : (after - here) / step;
  return std::isnan(after) ? (here - before) / step : (after - before) / (2 * step);
}

}  // namespace dtc
