#pragma once

// Rectangles in rows, and straight lines across them. Posts and patches both lie on such a lattice.

#include <cstddef>
#include <optional>

#include "services/base/prefetch.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::ctdb {

/// A place this close to a polygon, in m, is on it.
inline constexpr double edge_tolerance = 1e-7;

/// A part of a ray, as shares of its length.
struct Stretch {
  double from = 0;
  double to = 1;
};

struct Ray {
  Vec3 start;
  Vec3 along;  ///< From the start to the end.

  Vec3 at(double share) const { return start + along * share; }
  double lowest(Stretch stretch) const { return std::min(at(stretch.from).z, at(stretch.to).z); }
};

/// What is left of the stretch where `value + rate * share` lies from `low` to `high`.
inline std::optional<Stretch> clipped(Stretch stretch, double value, double rate, double low, double high) {
  if (rate == 0) return value >= low && value <= high ? std::optional(stretch) : std::nullopt;
  const double first = (low - value) / rate;
  const double second = (high - value) / rate;
  stretch = {std::max(stretch.from, std::min(first, second)), std::min(stretch.to, std::max(first, second))};
  return stretch.from <= stretch.to ? std::optional(stretch) : std::nullopt;
}

inline std::optional<Stretch> clipped(Stretch stretch, const Ray& ray, const Box2& box) {
  const auto part = clipped(stretch, ray.start.x, ray.along.x, box.min.x, box.max.x);
  return part ? clipped(*part, ray.start.y, ray.along.y, box.min.y, box.max.y) : part;
}

struct Square {
  std::ptrdiff_t x = 0;
  std::ptrdiff_t y = 0;
};

struct Lattice {
  Vec2 origin;
  Vec2 step;
  std::ptrdiff_t columns = 0;  ///< Of squares.
  std::ptrdiff_t rows = 0;

  std::size_t count() const { return columns * rows; }
  std::size_t number(Square square) const { return square.y * columns + square.x; }
  /// The south-west one.
  Vec2 corner(Square square) const {
    return {origin.x + step.x * static_cast<double>(square.x),
            origin.y + step.y * static_cast<double>(square.y)};
  }
  Box2 box(Square square) const { return {corner(square), corner({square.x + 1, square.y + 1})}; }
  Box2 bounds() const { return {origin, corner({columns, rows})}; }

  /// In steps from the origin.
  Vec2 scaled(Vec2 at) const { return {(at.x - origin.x) / step.x, (at.y - origin.y) / step.y}; }
  /// The square at a scaled place, or the nearest one. The place may not be NaN.
  Square square_of(Vec2 steps) const {
    return {static_cast<std::ptrdiff_t>(std::clamp(steps.x, 0.0, static_cast<double>(columns - 1))),
            static_cast<std::ptrdiff_t>(std::clamp(steps.y, 0.0, static_cast<double>(rows - 1)))};
  }
  Square square_at(Vec2 at) const { return square_of(scaled(at)); }

  /// Visits each square that touches the area.
  void cover(const Box2& area, const auto& visit) const {
    const Box2 wide = padded(area, edge_tolerance);
    if (!overlap(wide, bounds())) return;
    const Square first = square_at(wide.min);
    const Square last = square_at(wide.max);
    for (std::ptrdiff_t y = first.y; y <= last.y; ++y) {
      for (std::ptrdiff_t x = first.x; x <= last.x; ++x) visit(Square{x, y});
    }
  }

  /// Visits the squares under a stretch in order, each with its own stretch, while `visit` returns true.
  void walk(const Ray& ray, Stretch stretch, const auto& visit) const {
    const std::optional<Stretch> inside = clipped(stretch, ray, bounds());
    if (!inside) return;
    const Square onward{ray.along.x > 0 ? 1 : -1, ray.along.y > 0 ? 1 : -1};
    Square square = square_at(plan(ray.at(inside->from)));
    for (double from = inside->from;
         square.x >= 0 && square.x < columns && square.y >= 0 && square.y < rows;) {
      const Vec2 exit = corner({square.x + (onward.x > 0), square.y + (onward.y > 0)}) - plan(ray.start);
      const double by_x = ray.along.x == 0 ? infinity : exit.x / ray.along.x;
      const double by_y = ray.along.y == 0 ? infinity : exit.y / ray.along.y;
      const double to = std::clamp(std::min(by_x, by_y), from, inside->to);
      if (!visit(square, Stretch{from, to}) || to == inside->to) return;
      if (by_x <= by_y) {
        square.x += onward.x;
      } else {
        square.y += onward.y;
      }
      from = to;
    }
  }
};

}  // namespace dtc::ctdb
