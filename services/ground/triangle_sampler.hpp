#pragma once

#include <dtc/ground.hpp>

namespace dtc {

/// Heights from a host's triangles, which are asked for a cell at a time and kept in a bounded cache.
SupplyHeights sample_triangles(SupplyTriangles supply, const Grid& grid);

}  // namespace dtc
