#pragma once

// Ready-made supply commands, for the usual forms of a host's terrain. Any thread may call them.

#include <cstddef>
#include <functional>
#include <vector>

#include <dtc/axes.hpp>
#include <dtc/ground.hpp>

namespace dtc {

/// From a function of one place, which gives `no_height` for a void.
SupplyHeights heights_from(std::function<double(double x, double y)> height);

/// Heights on a regular lattice. Each square is two triangles, split from its first node to the opposite one.
struct HeightArray {
  Vec2 origin;      ///< Where the first height stands.
  Vec2 step{1, 1};  ///< From one column, and one row, to the next. Either may be negative.
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> heights;  ///< Row by row. A triangle with a corner that is not finite is a void.
};

Result<SupplyHeights> heights_from(HeightArray array);

/// From triangles in memory, which are indexed once. `up` is the host's `Axes::up`, as for the next.
Result<SupplyTriangles> triangles_from(std::vector<Triangle> triangles, Axis up = Axis::z);

/// Triangles on a square lattice `step` apart, sampled from heights. Their texture coordinates are their
/// places in plan.
Result<SupplyTriangles> triangles_from(SupplyHeights heights, double step, Axis up = Axis::z);

}  // namespace dtc
