#include "services/ground/triangle_set.hpp"

#include <dtc/ground.hpp>

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/layers.hpp"

namespace dtc {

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
  std::vector<Layer> layers;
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
    layers.clear();
    for (const std::uint64_t index : near) {
      const double height = height_on(triangles_[index], at[i]);
      if (!std::isnan(height)) layers.push_back({height, &triangles_[index]});
    }
    heights[i] = layers.empty() ? no_height : layers[0].height;
    if (layers.size() < 2) continue;
    const double floor = heights[i] = floor_of(layers);
    for (const Layer& layer : layers) {
      if (layer.height <= floor + deck_clearance) heights[i] = std::max(heights[i], layer.height);
    }
  }
}

}  // namespace dtc
