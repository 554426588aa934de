#include "services/visualization/smooth_lattice.hpp"

#include "services/base/curves.hpp"
#include "services/ground/lattice.hpp"
#include "services/ground/triangle_set.hpp"

namespace dtc {
namespace {

Status smooth(const SupplyTriangles& supply, double step, const Box2& area,
              std::vector<Triangle>& triangles) {
  std::vector<Triangle> wider;
  if (Status status = supply(padded(area, step), wider); !status || wider.empty()) return status;
  const Grid lattice{step};
  const PostBox nodes = padded(posts_around(lattice, area), 3);
  std::vector<double> heights(static_cast<std::size_t>(count(nodes)), no_height);
  for (const Triangle& triangle : wider) {
    for (const Vertex& vertex : triangle.vertices)
      heights[offset_in(nodes, nearest_post(lattice, plan(vertex.position)))] = vertex.position.z;
  }
  const auto slope = [&](PostIndex before, double own, PostIndex after) {
    return slope_across(heights[offset_in(nodes, before)], own, heights[offset_in(nodes, after)], step);
  };
  for (Triangle& triangle : wider) {
    if (!overlap(bounds(triangle), area)) continue;
    for (Vertex& vertex : triangle.vertices) {
      const auto [x, y] = nearest_post(lattice, plan(vertex.position));
      const double z = vertex.position.z;
      vertex.normal =
          normalized(Vec3{-slope({x - 1, y}, z, {x + 1, y}), -slope({x, y - 1}, z, {x, y + 1}), 1});
    }
    triangles.push_back(triangle);
  }
  return {};
}

}  // namespace

SupplyTriangles smooth_lattice(SupplyTriangles lattice, double step) {
  return SupplyTriangles(std::bind_front(smooth, std::move(lattice), step));
}

}  // namespace dtc
