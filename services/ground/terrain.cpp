#include <dtc/terrain.hpp>

#include "services/base/text.hpp"
#include "services/ground/lattice.hpp"
#include "services/ground/triangle_set.hpp"
#include "services/ground/up_axis.hpp"

namespace dtc {
namespace {

double height_in(const HeightArray& array, Vec2 at) {
  constexpr double slack = 1e-7;  // In steps: a place on the rim is inside, whatever the rounding.
  const auto last_column = static_cast<double>(array.columns - 1);
  const auto last_row = static_cast<double>(array.rows - 1);
  const double x = (at.x - array.origin.x) / array.step.x;
  const double y = (at.y - array.origin.y) / array.step.y;
  if (!(x >= -slack && y >= -slack && x <= last_column + slack && y <= last_row + slack)) return no_height;
  const double column = std::clamp(std::floor(x), 0.0, last_column - 1);
  const double row = std::clamp(std::floor(y), 0.0, last_row - 1);
  const double u = x - column;
  const double v = y - row;
  const float* first =
      &array.heights[static_cast<std::size_t>(row) * array.columns + static_cast<std::size_t>(column)];
  // A corner of no weight is left out, so that the edge of a void still has its height.
  const auto share = [&](double weight, std::size_t offset) {
    return weight < slack && !std::isfinite(first[offset]) ? 0 : weight * first[offset];
  };
  return share(1 - std::max(u, v), 0) + share(std::abs(u - v), u > v ? 1 : array.columns) +
         share(std::min(u, v), array.columns + 1);
}

}  // namespace

SupplyHeights heights_from(std::function<double(double x, double y)> height) {
  return SupplyHeights([height = std::move(height)](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::transform(at, heights.begin(), [&](Vec2 place) { return height(place.x, place.y); });
  });
}

Result<SupplyHeights> heights_from(HeightArray array) {
  if (array.columns < 2 || array.rows < 2 || array.heights.size() / array.columns != array.rows ||
      array.heights.size() % array.columns != 0) {
    return fail(ErrorCode::invalid_argument,
                {"a height array of ", array.columns, " columns and ", array.rows, " rows has ",
                 array.heights.size(), " heights; it needs one per node, and 2 by 2 at least"});
  }
  if (!finite(array.origin) || !finite(array.step) || array.step.x == 0 || array.step.y == 0) {
    return fail(ErrorCode::invalid_argument, {"a height array has origin ", array.origin, " and step ",
                                              array.step, "; they must be finite, and the step not zero"});
  }
  return SupplyHeights([array = std::move(array)](std::span<const Vec2> at, std::span<double> heights) {
    std::ranges::transform(at, heights.begin(), [&](Vec2 place) { return height_in(array, place); });
  });
}

Result<SupplyTriangles> triangles_from(std::vector<Triangle> triangles, Axis up) {
  if (const Status valid = first_failure({check_batch(triangles.size()), validate_up(up)}); !valid)
    return valid.error();
  for (const Triangle& triangle : triangles) {
    if (!finite(triangle)) {
      return fail(ErrorCode::invalid_argument,
                  {"triangle ", triangle.id, " has a coordinate that is not finite"});
    }
  }
  for (Triangle& triangle : triangles) turn_to_z(triangle, up);
  return with_up(
      SupplyTriangles([set = TriangleSet(std::move(triangles))](
                          const Box2& area, std::vector<Triangle>& found) { set.find(area, found); }),
      up);
}

}  // namespace dtc
