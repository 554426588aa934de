#pragma once

#include <cstdint>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::gdal {

/// A polygon with holes, whose edges are sorted into level bands so that a test looks at few of them.
class Polygon {
 public:
  /// The rings may be open or closed, and turn either way. Their places are finite.
  explicit Polygon(const std::vector<std::vector<Vec2>>& rings);

  /// A place on a border that two polygons share is in exactly one of them.
  bool contains(Vec2 place) const;
  /// Whether it has no edge that rises, and so holds nothing.
  bool empty() const { return bands_.empty(); }
  const Box2& bounds() const { return bounds_; }

 private:
  /// From its lower end, so that both of its polygons do the same arithmetic.
  struct Edge {
    Vec2 low;
    Vec2 high;
  };
  std::size_t band_of(double y) const;

  Box2 bounds_;
  std::vector<std::vector<Edge>> bands_;
};

}  // namespace dtc::gdal
