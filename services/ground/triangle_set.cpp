#include "services/ground/triangle_set.hpp"

#include <dtc/ground.hpp>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc {
namespace {

/// A place this close to a triangle, in m, is on it. It covers rounding 10,000 km from the origin.
constexpr double edge_tolerance = 1e-7;

double height_on(const Triangle& triangle, Vec2 at) {
  const Vec3& origin = triangle.vertices[0].position;
  const Vec3 a = triangle.vertices[1].position - origin;
  const Vec3 b = triangle.vertices[2].position - origin;
  const Vec2 p = at - plan(origin);
  const double area = cross(plan(a), plan(b));
  const double size = std::abs(a.x) + std::abs(a.y) + std::abs(b.x) + std::abs(b.y);
  if (std::abs(area) <= 10 * edge_tolerance * size) return no_height;  // A wall.
  const double u = cross(p, plan(b)) / area;
  const double v = cross(plan(a), p) / area;
  const double slack = edge_tolerance * size / std::abs(area);
  if (u < -slack || v < -slack || u + v > 1 + slack) return no_height;
  return origin.z + u * a.z + v * b.z;
}

}  // namespace

Status check_supplied(std::span<const Triangle> triangles) {
  if (triangles.size() > max_supplied_triangles) {
    return fail(ErrorCode::limit_exceeded,
                {"the 'supply triangles' command gave ", triangles.size(),
                 " triangles for one cell, and the limit is ", max_supplied_triangles,
                 "; give only those in the area, or lower grid.cell_posts"});
  }
  const auto bad =
      std::ranges::find_if(triangles, [](const Triangle& triangle) { return !finite(triangle); });
  if (bad == triangles.end()) return {};
  return fail(ErrorCode::command_failed, {"the 'supply triangles' command gave triangle ", bad->id,
                                          ", which has a coordinate that is not finite"});
}

TriangleSet::TriangleSet(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  for (std::size_t i = 0; i < triangles_.size(); ++i) index_.insert(bounds(triangles_[i]), i);
}

void TriangleSet::find(const Box2& area, std::vector<Triangle>& found) const {
  std::vector<std::uint64_t> indices;
  index_.find(area, indices);
  for (const std::uint64_t i : indices) found.push_back(triangles_[i]);
}

void TriangleSet::heights(std::span<const Vec2> at, std::span<double> heights) const {
  std::vector<std::uint64_t> near;
  Box2 searched = nowhere;
  double margin = 0;
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (!overlap(searched, {at[i], at[i]})) {
      searched = around(at[i], margin);
      near.clear();
      index_.find(padded(searched, edge_tolerance), near);
      // One search serves the next places too, as long as it finds few triangles.
      margin = near.size() > 8 ? margin / 2 : std::max(2 * margin, 0.05);
    }
    heights[i] = no_height;
    for (const std::uint64_t index : near) {
      const double height = height_on(triangles_[index], at[i]);
      if (std::isnan(heights[i]) || height > heights[i]) heights[i] = height;
    }
  }
}

}  // namespace dtc
