#pragma once

// Geometry of single triangles for the mesh checks, which shares no code with the mesher.

#include <stdexcept>
#include <string>

#include "services/base/vector_math.hpp"

namespace dtc::test {

/// In plan, and above zero if counter-clockwise.
inline double signed_area(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(plan(b.position - a.position), plan(c.position - a.position)) / 2;
}

/// The least height in plan.
inline double plan_width(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  const double longest =
      std::max({length(plan(b.position - a.position)), length(plan(c.position - b.position)),
                length(plan(a.position - c.position))});
  return longest > 0 ? 2 * std::abs(signed_area(triangle)) / longest : 0;
}

/// The plane's, of unit length and upward.
inline Vec3 plane_normal(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  const Vec3 normal = normalized(cross(b.position - a.position, c.position - a.position));
  return normal.z < 0 ? normal * -1 : normal;
}

inline Vec2 plan_centre(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return plan(a.position + b.position + c.position) * (1.0 / 3);
}

inline Vertex interpolated(const Triangle& triangle, Vec2 at) {
  const auto& [a, b, c] = triangle.vertices;
  const double u = cross(at - plan(a.position), plan(c.position - a.position)) / (2 * signed_area(triangle));
  const double v = cross(plan(b.position - a.position), at - plan(a.position)) / (2 * signed_area(triangle));
  return {a.position + (b.position - a.position) * u + (c.position - a.position) * v,
          a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v,
          a.normal + (b.normal - a.normal) * u + (c.normal - a.normal) * v};
}

/// How far a place lies above the parent's plane.
inline double lift(const Triangle& parent, const Vec3& position) {
  return position.z - interpolated(parent, plan(position)).position.z;
}

/// m: the step between two doubles as large as the triangle's coordinates, or a little more.
inline double rounding(const Triangle& triangle) {
  const Box2 box = bounds(triangle);
  return std::numeric_limits<double>::epsilon() *
         std::max({-box.min.x, -box.min.y, box.max.x, box.max.y, 1.0});
}

/// A triangle's side, from one corner to the next.
struct Segment {
  Vec3 from;
  Vec3 to;

  Segment(const Triangle& triangle, std::size_t side)
      : from(triangle.vertices[side].position), to(triangle.vertices[(side + 1) % 3].position) {}

  double span() const { return length(plan(to - from)); }
  /// m from the start, in plan.
  double along(Vec2 at) const { return dot(at - plan(from), plan(to - from)) / span(); }
  Vec3 point(double distance) const { return from + (to - from) * (distance / span()); }
  double plan_distance(Vec2 at) const { return length(at - plan(point(std::clamp(along(at), 0.0, span())))); }
};

/// What is wrong with a mesh.
struct Fault : std::logic_error {
  Fault(TriangleId id, const std::string& what)
      : logic_error("triangle " + std::to_string(id) + " " + what) {}
};

}  // namespace dtc::test
