#pragma once

#include "services/mobility/router.hpp"

namespace dtc::mobility {

/// A planned route, and where it may have been cut since.
class RouteWatch {
 public:
  RouteWatch(CostMap& map, std::vector<RouteNode> nodes);

  const CostMap& map() const { return *map_; }
  void note_change(const Box2& box);
  void set_progress(Vec2 at);
  /// The first move ahead that is closed, without the route's id. It is given until the watch ends.
  Result<std::optional<RouteCut>> check();

 private:
  CostMap* map_;
  std::vector<RouteNode> nodes_;
  std::size_t passed_ = 0;
  Box2 bounds_ = nowhere;
  Box2 doubtful_ = nowhere;
};

}  // namespace dtc::mobility
