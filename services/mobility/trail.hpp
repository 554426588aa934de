#pragma once

// Trails are where others have packed or ploughed the snow. Most are narrower than the nodes are apart.

#include <optional>

#include "services/mobility/footprint.hpp"
#include "services/mobility/snowscape.hpp"

namespace dtc::mobility {

/// m from a mover's middle to that of each side's rut. A walker makes one rut.
double half_gauge(const Mover& mover);

struct Trail {
  Vec2 at;
  Vec2 ahead;  ///< A unit vector, either way along it.
};

/// m from a node within which `find_trail` reads the snow.
double trail_reach(const Mover& mover, const Snowscape& snow);
/// The place in a node's cell, and the heading, at which the mover's ruts lie in the most lowered snow.
std::optional<Trail> find_trail(const Mover& mover, const Snowscape& snow, Vec2 node);

/// The mean of the snow in the mover's ruts, while it faces `ahead` and its middle follows a way.
Lying snow_along(const Mover& mover, const Snowscape& snow, const Segment& way, Vec2 ahead);

}  // namespace dtc::mobility
