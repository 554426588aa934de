#pragma once

#include <span>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::scenario {

/// A path whose corners are rounded by arcs.
class Route {
 public:
  /// Where the legs are too short for the radius, or a corner is very sharp, the arc is tighter.
  /// There must be at least one point.
  Route(std::span<const Vec2> path, double turning_radius);

  double length() const { return distances_.back(); }
  /// The place this far along, or the nearer end.
  Vec2 at(double distance) const;
  /// A unit vector.
  Vec2 first_direction() const;

 private:
  void add(Vec2 point);
  void add_corner(Vec2 corner, Vec2 in, Vec2 out, double turning_radius);

  std::vector<Vec2> points_;
  std::vector<double> distances_;
};

}  // namespace dtc::scenario
