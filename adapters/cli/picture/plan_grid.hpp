#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "services/base/vector_math.hpp"

namespace dtc::cli {

/// Places that divide an area evenly, in rows from south to north.
struct PlanGrid {
  Box2 area;
  int steps = 1;  ///< Along each side.

  std::vector<Vec2> places() const {
    std::vector<Vec2> all;
    const Vec2 step = (area.max - area.min) * (1.0 / steps);
    for (int y = 0; y <= steps; ++y) {
      for (int x = 0; x <= steps; ++x) all.push_back(area.min + Vec2{x * step.x, y * step.y});
    }
    return all;
  }

  /// Interpolates `value(index of a place)`. Outside the area, it is that on its border.
  double between(Vec2 at, const auto& value) const {
    const Vec2 from = at - area.min;
    const Vec2 size = area.max - area.min;
    const double x = std::clamp(from.x / size.x * steps, 0.0, steps - 1e-6);
    const double y = std::clamp(from.y / size.y * steps, 0.0, steps - 1e-6);
    const std::size_t first = static_cast<std::size_t>(y) * (steps + 1) + static_cast<std::size_t>(x);
    const auto along = [&](std::size_t i) { return std::lerp(value(i), value(i + 1), x - std::floor(x)); };
    return std::lerp(along(first), along(first + steps + 1), y - std::floor(y));
  }
};

}  // namespace dtc::cli
