#pragma once

#include <dtc/view.hpp>

#include "services/base/vector_math.hpp"

namespace dtc {

/// Whether one of the IG's own triangles belongs to a tile.
inline bool holds(const Page& page, const Triangle& triangle) {
  return triangle.id >= page.first && triangle.id <= page.last &&
         overlap(page.area, around(plan(centre_of(triangle)), 0));
}

}  // namespace dtc
