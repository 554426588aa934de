#pragma once

// Conversions for hosts that use Eigen. No other public header includes it.

#include <Eigen/Geometry>

#include <dtc/geometry.hpp>

namespace dtc {

inline Eigen::Vector3d to_eigen(const Vec3& v) {
  return {v.x, v.y, v.z};
}

inline Eigen::Quaterniond to_eigen(const Quaternion& q) {
  return {q.w, q.x, q.y, q.z};
}

inline Vec3 from_eigen(const Eigen::Vector3d& v) {
  return {v.x(), v.y(), v.z()};
}

inline Quaternion from_eigen(const Eigen::Quaterniond& q) {
  return {q.w(), q.x(), q.y(), q.z()};
}

}  // namespace dtc
