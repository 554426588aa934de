#pragma once

#include "adapters/scenario/route.hpp"

namespace dtc::scenario {

/// A body in plan. Its front axle follows a route, and its rear trails without slipping sideways (the
/// bicycle model), which takes it inside the front on a bend.
class Chassis {
 public:
  Chassis(Route route, double wheelbase);

  /// Drives on until it is this far along the route, or at its end.
  void drive_to(double distance);

  const Route& route() const { return route_; }
  /// m along the route.
  double distance() const { return distance_; }
  /// Places about a metre apart, up to this far along the route.
  std::vector<Vec2> places(double distance) const;
  /// A unit vector.
  Vec2 forward() const { return forward_; }
  /// Where a point is that lies x ahead of the middle of the front axle, and y to its left.
  Vec2 place_of(Vec2 offset) const;

 private:
  Route route_;
  double wheelbase_;
  double distance_ = 0;
  Vec2 front_;
  Vec2 forward_;
};

}  // namespace dtc::scenario
