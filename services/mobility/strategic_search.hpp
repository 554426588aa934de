#pragma once

#include "services/mobility/cost_map.hpp"

namespace dtc::mobility {

/// Where a route is to run, and what A* may assume of it.
struct Errand {
  GridPoint start;
  GridPoint goal;
  GridPoint first_square;  ///< The corners of the area to search.
  GridPoint last_square;
  float least_cost = 0;  ///< Of a straight move.

  bool allows(GridPoint square) const {
    return square.x >= first_square.x && square.x <= last_square.x && square.y >= first_square.y &&
           square.y <= last_square.y;
  }
  float estimate(GridPoint from, GridPoint to) const {
    const auto x = static_cast<float>(std::abs(from.x - to.x));
    const auto y = static_cast<float>(std::abs(from.y - to.y));
    return least_cost * (std::max(x, y) + 0.4142135F * std::min(x, y));
  }
};

/// A* over the exits of squares. If it finds a way, `squares` are those that it crosses.
Result<RouteOutcome> search_squares(CostMap& map, const Errand& errand, const RouteRequest& request,
                                    std::vector<GridPoint>& squares);

}  // namespace dtc::mobility
