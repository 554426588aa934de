#pragma once

// Which of several triangles over one place are the ground.

#include <span>

#include <dtc/geometry.hpp>

namespace dtc {

/// A place this close to a triangle, in m, is on it. It covers rounding 10,000 km from the origin.
inline constexpr double edge_tolerance = 1e-7;

/// m above the lowest layer. Up to here a triangle is an overlay, such as a road, and beyond it a deck.
inline constexpr double deck_clearance = 0.5;

/// NaN beside the triangle, and for one with no area in plan.
double height_on(const Triangle& triangle, Vec2 at);

/// One triangle over a place.
struct Layer {
  double height;
  const Triangle* triangle;
};

/// The height of the lowest layer, unless that is the level underside of a solid. There must be one.
double floor_of(std::span<const Layer> layers);

}  // namespace dtc
