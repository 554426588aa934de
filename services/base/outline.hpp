#pragma once

// A `Feature`'s shape in plan. These are templates so that hosts can use them without services/ground.

#include <vector>

#include "services/base/segment.hpp"

namespace dtc {

constexpr bool is_area(const auto& feature) {
  return feature.form == decltype(feature.form)::area;
}

/// Calls `visit(from, to)` for each piece of a line, or each edge of an area's rings.
void for_each_edge(const auto& feature, auto&& visit) {
  for (std::size_t ring = 0; ring <= feature.holes.size(); ++ring) {
    const std::vector<Vec2>& points = ring == 0 ? feature.points : feature.holes[ring - 1];
    for (std::size_t i = 1; i < points.size(); ++i) visit(points[i - 1], points[i]);
    if (is_area(feature)) visit(points.back(), points.front());
  }
}

/// From a place to the nearest point, piece or edge, whatever the feature's width.
double distance_to_outline(const auto& feature, Vec2 at) {
  double nearest = length(at - feature.points[0]);
  for_each_edge(feature, [&](Vec2 from, Vec2 to) {
    nearest = std::min(nearest, length(at - nearest_on({from, to}, at)));
  });
  return nearest;
}

/// Whether a place is within an area's rings.
bool encloses(const auto& area, Vec2 at) {
  bool inside = false;
  for_each_edge(area, [&](Vec2 from, Vec2 to) { inside = inside != crosses_east({from, to}, at); });
  return inside;
}

/// Zero from within it.
double distance_to(const auto& feature, Vec2 at) {
  if (!is_area(feature)) return std::max(distance_to_outline(feature, at) - feature.width / 2, 0.0);
  return encloses(feature, at) ? 0 : distance_to_outline(feature, at);
}

}  // namespace dtc
