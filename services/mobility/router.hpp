#pragma once

#include "services/mobility/cost_map.hpp"

namespace dtc::mobility {

struct RouteNode {
  GridPoint node;
  std::uint32_t leg = 0;  ///< The last of the route's points that is not after it.
};

/// Plans across strategic squares, and then across the nodes of those and their neighbours. The request must
/// be valid. `nodes` gets every node of a route that is found.
Result<PlannedRoute> plan_route(CostMap& map, const RouteRequest& request, std::vector<RouteNode>& nodes);

}  // namespace dtc::mobility
