#pragma once

// Moves a host's vertical coordinate to z and back. The two level ones keep their order, as in a `Vec2`.

#include <dtc/axes.hpp>
#include <dtc/ground.hpp>

namespace dtc {

Status validate_up(Axis up);
void turn_to_z(Triangle& triangle, Axis up);
/// From a command whose triangles have z vertical.
SupplyTriangles with_up(SupplyTriangles command, Axis up);

}  // namespace dtc
