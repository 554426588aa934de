#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace dtc {

/// A place in plan: x east and y north, in metres, unless `Settings::axes` says otherwise.
struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A rotation from a body's axes to the world's. Its length does not matter, but may not be zero.
struct Quaternion {
  double w = 1;
  double x = 0;
  double y = 0;
  double z = 0;
};

/// A closed rectangle in plan.
struct Box2 {
  Vec2 min;
  Vec2 max;
  friend bool operator==(const Box2&, const Box2&) = default;
};

struct Box3 {
  Vec3 min;
  Vec3 max;
};

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Box2 everywhere{{-infinity, -infinity}, {infinity, infinity}};

/// The height of a void, or of a place outside the terrain.
inline constexpr double no_height = std::numeric_limits<double>::quiet_NaN();

struct Vertex {
  Vec3 position;
  Vec2 uv;      ///< Texture coordinates.
  Vec3 normal;  ///< For shading. A host may leave it zero, which stands for the triangle's own.
  friend bool operator==(const Vertex&, const Vertex&) = default;
};

/// A host numbers its triangles as it likes, below `first_made_id`; the core numbers its own from there up.
using TriangleId = std::uint64_t;
inline constexpr TriangleId first_made_id = TriangleId{1} << 63U;

/// One of a terrain's polygons, in either winding.
struct Triangle {
  TriangleId id = 0;
  std::array<Vertex, 3> vertices{};
  friend bool operator==(const Triangle&, const Triangle&) = default;
};

/// A position as floats from an origin of the IG's choice. Equal positions give equal floats.
std::array<float, 3> to_floats(const Vec3& position, const Vec3& origin);

/// The orientation of a level body whose x axis points `yaw` radians counter-clockwise from east.
Quaternion from_yaw(double yaw);

}  // namespace dtc
