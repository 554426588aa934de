#pragma once

#include <cstdint>

#include "services/base/vector_math.hpp"

namespace dtc::gdal {

/// A rectangle of pixels.
struct Window {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;

  bool empty() const { return columns <= 0 || rows <= 0; }
  std::int64_t size() const { return empty() ? 0 : columns * rows; }
};

inline Window intersection(const Window& a, const Window& b) {
  const std::int64_t column = std::max(a.column, b.column);
  const std::int64_t row = std::max(a.row, b.row);
  return {column, row, std::min(a.column + a.columns, b.column + b.columns) - column,
          std::min(a.row + a.rows, b.row + b.rows) - row};
}

inline Vec2 as_index(std::int64_t column, std::int64_t row) {
  return {static_cast<double>(column), static_cast<double>(row)};
}

/// Where a raster's nodes, which are its pixels' centres, stand in file coordinates.
struct Lattice {
  Vec2 first;
  Vec2 column_step{1, 0};
  Vec2 row_step{0, -1};
  std::int64_t columns = 0;
  std::int64_t rows = 0;

  Window all() const { return {0, 0, columns, rows}; }
  Vec2 last_index() const { return as_index(columns - 1, rows - 1); }
  Vec2 centre() const { return place_of(last_index() * 0.5); }
  /// An index is a column and a row, and may have fractions.
  Vec2 place_of(Vec2 index) const { return first + column_step * index.x + row_step * index.y; }
  Vec2 index_of(Vec2 place) const {
    const double area = cross(column_step, row_step);
    return {cross(place - first, row_step) / area, cross(column_step, place - first) / area};
  }
};

}  // namespace dtc::gdal
