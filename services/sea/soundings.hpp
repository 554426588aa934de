#pragma once

#include "services/base/curves.hpp"
#include "services/base/vector_math.hpp"
#include "services/sea/waves.hpp"

namespace dtc::sea {

/// A value with its gradient in plan.
struct Graded {
  double value = 0;
  Vec2 gradient;
};

/// From 0 to 1 as the value goes from `from` to `to`, and level at both ends.
inline Graded eased(const Graded& place, double from, double to) {
  const double t = std::clamp((place.value - from) / (to - from), 0.0, 1.0);
  return {s_curve(t), place.gradient * (6 * t * (1 - t) / (to - from))};
}

inline Graded operator*(const Graded& a, const Graded& b) {
  return {a.value * b.value, a.gradient * b.value + b.gradient * a.value};
}

/// The weights of a quadratic B-spline on three soundings in a line, and their derivatives per metre.
struct SplineWeights {
  std::array<std::size_t, 3> index{};
  std::array<float, 3> weight{};
  std::array<float, 3> slope{};
};

/// Nine soundings round a place. The sum of an index of each axis is a sounding's.
struct SplinePatch {
  SplineWeights x;
  SplineWeights y;

  Graded of(std::span<const float> values) const;
};

/// A square grid from the lowest corner of a coast, row by row, with three soundings or more each way.
struct Soundings {
  /// The coast must be valid, and have a spacing.
  explicit Soundings(const Coast& coast);

  std::size_t size() const { return columns * rows; }
  Vec2 place(std::size_t index) const;
  Box2 area() const { return {origin, place(size() - 1)}; }
  /// Beyond the border, the values are those on it.
  SplinePatch patch(Vec2 at) const;
  /// Bilinear, and likewise. Beside a NaN it is the nearest sounding's.
  template <class Value>
  double between(const std::vector<Value>& values, Vec2 at) const {
    const double x = std::clamp((at.x - origin.x) / spacing, 0.0, static_cast<double>(columns - 1));
    const double y = std::clamp((at.y - origin.y) / spacing, 0.0, static_cast<double>(rows - 1));
    const std::size_t column = std::min(static_cast<std::size_t>(x), columns - 2);
    const std::size_t row = std::min(static_cast<std::size_t>(y), rows - 2);
    const double east = x - static_cast<double>(column);
    const double north = y - static_cast<double>(row);
    const Value* z = &values[row * columns + column];
    const double south_side = z[0] + (z[1] - z[0]) * east;
    const double north_side = z[columns] + (z[columns + 1] - z[columns]) * east;
    const double value = south_side + (north_side - south_side) * north;
    return std::isnan(value) ? z[(north > 0.5 ? columns : 0) + (east > 0.5 ? 1 : 0)] : value;
  }
  /// Lowers each value to the least that another has, plus the spacings between the two.
  void spread_distances(std::span<float> distances) const;

  Vec2 origin;
  double spacing;
  std::size_t columns;
  std::size_t rows;
};

}  // namespace dtc::sea
