#pragma once

#include <optional>

#include <dtc/dis/geodesy.hpp>

namespace dtc::dis {

/// A place in the terms of a geographic grid, and in the terrain's.
struct Bearings {
  Vec3 geodetic;  ///< Latitude and longitude in degrees, and metres above the ellipsoid.
  Vec2 local;
  Vec2 north;  ///< True north, in the local axes.

  /// From parts of east and north, and back.
  Vec2 to_local(Vec2 vector) const;
  Vec2 to_true(Vec2 vector) const;
};

/// At the terrain's height of zero. Nothing, for a place that the map does not cover.
std::optional<Bearings> bearings_at(const Geodesy& geodesy, Vec2 local);
std::optional<Bearings> bearings_of(const Geodesy& geodesy, double latitude, double longitude);

}  // namespace dtc::dis
