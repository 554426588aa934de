#pragma once

#include <dtc/mesher.hpp>

namespace dtc {

/// Makes meshers on CGAL's constrained Delaunay triangulation, which is under the GPL or a commercial
/// licence.
Triangulate cgal_triangulate();

}  // namespace dtc
