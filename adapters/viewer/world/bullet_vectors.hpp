#pragma once

#include <LinearMath/btVector3.h>

#include <dtc/geometry.hpp>

namespace dtc::viewer {

inline btVector3 to_bullet(const Vec3& v) {
  return {v.x, v.y, v.z};
}

inline Vec3 from_bullet(const btVector3& v) {
  return {v.x(), v.y(), v.z()};
}

}  // namespace dtc::viewer
