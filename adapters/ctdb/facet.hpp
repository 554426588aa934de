#pragma once

#include <vector>

#include <dtc/soil.hpp>

#include "adapters/ctdb/lattice.hpp"

namespace dtc::ctdb {

/// No coordinate in a store is further from zero, in m.
inline constexpr double max_coordinate = 1e9;

inline bool in_range(const Vec3& place) {
  return std::abs(place.x) <= max_coordinate && std::abs(place.y) <= max_coordinate &&
         std::abs(place.z) <= max_coordinate;
}

/// A triangle of terrain, in either winding.
struct Facet {
  std::array<Vec2, 3> places{};
  std::array<float, 3> heights{};
  SoilId soil = 0;
  bool disturbed = false;  ///< If not, the soil is that of the posts.
  TriangleId id = 0;

  Vec3 corner(std::size_t i) const { return with_z(places[i], heights[i]); }
  float top() const { return std::max({heights[0], heights[1], heights[2]}); }
  /// Twice its area in plan: negative if it is clockwise.
  double turn() const { return cross(places[1] - places[0], places[2] - places[0]); }
};

/// Marks, by id, the facets that no longer count. It may be shorter than their number.
using Replaced = std::vector<bool>;

inline bool is_among(TriangleId id, const Replaced& replaced) {
  return id < replaced.size() && replaced[id];
}

/// The corners must be in range.
Facet facet_of(TriangleId id, const std::array<Vec3, 3>& corners);

bool same_corners(const Facet& a, const Facet& b);
bool touches(const Facet& facet, const Box2& box);

/// NaN beside the facet, and for a wall.
double height_on(const Facet& facet, Vec2 at);

/// The share of the ray at which it passes through the facet, or infinity.
double crossing(const Facet& facet, const Ray& ray);

}  // namespace dtc::ctdb
