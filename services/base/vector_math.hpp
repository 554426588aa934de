#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <dtc/geometry.hpp>

namespace dtc {

inline Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.y + b.y};
}
inline Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.y - b.y};
}
inline Vec2 operator*(Vec2 a, double k) {
  return {a.x * k, a.y * k};
}
inline double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
inline double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}
inline double length(Vec2 a) {
  return std::sqrt(dot(a, a));
}
inline bool finite(Vec2 a) {
  return std::isfinite(a.x) && std::isfinite(a.y);
}
/// A quarter turn counter-clockwise.
inline Vec2 left_of(Vec2 a) {
  return {-a.y, a.x};
}

inline Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(const Vec3& a, double k) {
  return {a.x * k, a.y * k, a.z * k};
}
inline double dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec3& a) {
  return std::sqrt(dot(a, a));
}
inline Vec3 normalized(const Vec3& a) {
  return a * (1 / length(a));
}
inline bool finite(const Vec3& a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}
inline Vec2 plan(const Vec3& a) {
  return {a.x, a.y};
}
inline Vec3 with_z(Vec2 a, double z) {
  return {a.x, a.y, z};
}

inline double square(double a) {
  return a * a;
}
inline double radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}

inline constexpr Box2 nowhere{{infinity, infinity}, {-infinity, -infinity}};

inline Box2 joined(const Box2& box, Vec2 p) {
  return {{std::min(box.min.x, p.x), std::min(box.min.y, p.y)},
          {std::max(box.max.x, p.x), std::max(box.max.y, p.y)}};
}
inline Box2 united(const Box2& a, const Box2& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
inline Box2 common(const Box2& a, const Box2& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
/// A box with a NaN is empty too.
inline bool is_empty(const Box2& box) {
  return !(box.min.x <= box.max.x && box.min.y <= box.max.y);
}
inline Vec2 centre_of(const Box2& box) {
  return (box.min + box.max) * 0.5;
}
inline Box2 padded(const Box2& box, double margin) {
  return {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}
inline Box2 around(Vec2 p, double margin) {
  return padded({p, p}, margin);
}
inline bool contains(const Box2& box, Vec2 p) {
  return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y;
}
inline bool overlap(const Box2& a, const Box2& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

inline constexpr Box3 no_space{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

/// Makes a box hold all that is within `half` of a place.
inline void extend(Box3& box, const Vec3& place, const Vec3& half = {}) {
  box.min = {std::min(box.min.x, place.x - half.x), std::min(box.min.y, place.y - half.y),
             std::min(box.min.z, place.z - half.z)};
  box.max = {std::max(box.max.x, place.x + half.x), std::max(box.max.y, place.y + half.y),
             std::max(box.max.z, place.z + half.z)};
}
inline Vec3 centre_of(const Box3& box) {
  return (box.min + box.max) * 0.5;
}

inline Box2 bounds(const Triangle& triangle) {
  Box2 box = nowhere;
  for (const Vertex& vertex : triangle.vertices) box = joined(box, plan(vertex.position));
  return box;
}
inline Vec3 centre_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return a.position + (b.position - a.position + (c.position - a.position)) * (1.0 / 3);
}
/// Twice the area, along the normal of the counter-clockwise side.
inline Vec3 area_vector(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(b.position - a.position, c.position - a.position);
}
inline bool finite(const Triangle& triangle) {
  return std::ranges::all_of(triangle.vertices, [](const Vertex& v) {
    return finite(v.position) && finite(v.uv) && finite(v.normal);
  });
}

inline Box2 bounds(const std::array<Vec2, 3>& corners) {
  return joined(joined({corners[0], corners[0]}, corners[1]), corners[2]);
}
/// Whether a counter-clockwise triangle and a box have a point in common.
inline bool touches(const std::array<Vec2, 3>& corners, const Box2& box) {
  if (!overlap(bounds(corners), box)) return false;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec2 inward = left_of(corners[(i + 1) % 3] - corners[i]);
    const Vec2 innermost{inward.x > 0 ? box.max.x : box.min.x, inward.y > 0 ? box.max.y : box.min.y};
    if (dot(innermost - corners[i], inward) < 0) return false;
  }
  return true;
}

/// A body's axes in the world's.
struct Basis {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
};

Basis basis_of(const Quaternion& orientation);

inline Vec3 operator*(const Basis& basis, const Vec3& v) {
  return basis.x * v.x + basis.y * v.y + basis.z * v.z;
}

}  // namespace dtc
