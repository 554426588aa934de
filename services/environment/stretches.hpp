#pragma once

// Straight paths, cut up by the weather along them and by height.

#include <utility>

#include "services/base/vector_math.hpp"
#include "services/environment/database.hpp"

namespace dtc::environment {

/// The part of a path that lies between two heights, as shares of its length. The second is the greater
/// only if there is such a part.
inline std::pair<double, double> part_between(double from, double to, double low, double high) {
  if (from == to) return {0, from >= low && from < high ? 1 : 0};
  const double one = std::clamp((low - from) / (to - from), 0.0, 1.0);
  const double other = std::clamp((high - from) / (to - from), 0.0, 1.0);
  return {std::min(one, other), std::max(one, other)};
}

/// Calls `visit(weather, start, end)` for each stretch of a path that has one weather, in order. Their ends
/// are found by halving the path: at full fidelity to within 1/128 of its length, and at the least 1/8.
void for_each_stretch(const Database& database, DataMask data, double fidelity, const Vec3& from,
                      const Vec3& to, const auto& visit) {
  const Weather* current = &database.at(from);
  Vec3 start = from;
  // Cells are convex, so a piece with both ends in one lies wholly in it.
  const auto halve = [&](const auto& self, const Vec3& a, const Weather& at_a, const Vec3& b,
                         const Weather& at_b, long halvings) {
    if (&at_a == &at_b) return;
    const Vec3 middle = a + (b - a) * 0.5;
    if (halvings > 0) {
      const Weather& at_middle = database.at(middle);
      self(self, a, at_a, middle, at_middle, halvings - 1);
      self(self, middle, at_middle, b, at_b, halvings - 1);
    } else if (at_b != *current) {
      visit(*current, start, middle);
      current = &at_b;
      start = middle;
    }
  };
  if (!database.is_uniform(data))
    halve(halve, from, *current, to, database.at(to), 2 + std::lround(4 * fidelity));
  visit(*current, start, to);
}

}  // namespace dtc::environment
