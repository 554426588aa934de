#pragma once

#include <dtc/mesher.hpp>

namespace dtc {

/// The same face in the one form by which it is compared.
inline Face lowest_first(const Face& face) {
  const auto [a, b, c] = face;
  if (a < b && a < c) return face;
  return b < c ? Face{b, c, a} : Face{c, a, b};
}

/// Four posts are often on one circle, where a Delaunay triangulation has two answers, and only exact
/// arithmetic can tell. A slight shear takes them off it, and changes no face's winding. A `sense` of -1
/// undoes it.
inline Vec2 sheared(Vec2 at, double sense = 1) {
  return {at.x + sense * at.y / 1024, at.y};
}

}  // namespace dtc
