#pragma once

#include <dtc/mesher.hpp>

namespace dtc {

/// Makes meshers that need no other library: Lawson's flips towards Delaunay, with tolerances where CGAL has
/// exact predicates.
Triangulate simple_triangulate();

}  // namespace dtc
