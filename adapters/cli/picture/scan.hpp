#pragma once

#include <array>
#include <utility>

#include "services/base/vector_math.hpp"

namespace dtc::cli {

/// Columns from 0 up to `width`, and rows from `top` up to `bottom`.
struct Rows {
  int width = 0;
  int top = 0;
  int bottom = 0;
};

/// Calls `visit(column, row, z)` for each sample whose centre the triangle covers, with z linear across it.
/// Triangles that share an edge work it out alike, so no sample falls between them.
void scan(std::array<Vec3, 3> corners, const Rows& rows, auto&& visit) {
  auto& [a, b, c] = corners;
  if (b.y < a.y) std::swap(a, b);
  if (c.y < b.y) std::swap(b, c);
  if (b.y < a.y) std::swap(a, b);
  const auto first_from = [](double edge, int low, int high) {
    return static_cast<int>(std::ceil(std::clamp<double>(edge - 0.5, low, high)));
  };
  const auto crossing = [](const Vec3& from, const Vec3& to, double y) {
    return from + (to - from) * ((y - from.y) / (to.y - from.y));
  };
  const int end_row = first_from(c.y, rows.top, rows.bottom);
  for (int row = first_from(a.y, rows.top, rows.bottom); row < end_row; ++row) {
    const double y = row + 0.5;
    Vec3 left = crossing(a, c, y);
    Vec3 right = y < b.y ? crossing(a, b, y) : crossing(b, c, y);
    if (right.x < left.x) std::swap(left, right);
    const double slope = (right.z - left.z) / (right.x - left.x);
    const int end = first_from(right.x, 0, rows.width);
    for (int column = first_from(left.x, 0, rows.width); column < end; ++column) {
      visit(column, row, left.z + slope * (column + 0.5 - left.x));
    }
  }
}

}  // namespace dtc::cli
