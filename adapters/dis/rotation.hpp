#pragma once

#include "services/base/vector_math.hpp"

namespace dtc::dis {

/// `b`, and then `a`.
inline Quaternion composed(const Quaternion& a, const Quaternion& b) {
  const Vec3 u{a.x, a.y, a.z};
  const Vec3 v{b.x, b.y, b.z};
  const Vec3 axis = v * a.w + u * b.w + cross(u, v);
  return {a.w * b.w - dot(u, v), axis.x, axis.y, axis.z};
}

inline Quaternion reversed(const Quaternion& a) {
  return {a.w, -a.x, -a.y, -a.z};
}

/// About the vector, by its length in radians.
inline Quaternion rotation_by(const Vec3& turn) {
  const double angle = length(turn);
  const Vec3 axis = turn * (angle > 0 ? std::sin(angle / 2) / angle : 0);
  return {std::cos(angle / 2), axis.x, axis.y, axis.z};
}

/// The reverse of that, the short way round.
inline Vec3 turn_of(const Quaternion& a) {
  const Vec3 axis{a.x, a.y, a.z};
  const double sine = length(axis);
  return axis * (sine > 0 ? std::copysign(2, a.w) * std::atan2(sine, std::abs(a.w)) / sine : 0);
}

}  // namespace dtc::dis
