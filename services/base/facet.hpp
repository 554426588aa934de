#pragma once

#include "services/base/vector_math.hpp"

namespace dtc {

/// A corner's normal, of unit length. Zero stands for the triangle's own, which looks up unless it is a wall.
inline Vec3 shading_normal(const Triangle& triangle, std::size_t corner) {
  const Vec3 own = area_vector(triangle);
  for (const Vec3& normal : {triangle.vertices[corner].normal, own * (own.z < 0 ? -1 : 1)}) {
    if (std::isnormal(dot(normal, normal))) return normalized(normal);
  }
  return {0, 0, 1};
}

}  // namespace dtc
