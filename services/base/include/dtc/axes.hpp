#pragma once

#include <cstdint>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

enum class Axis : std::uint8_t { x, y, z, minus_x, minus_y, minus_z };

/// A host's own axes and units, right- or left-handed. They apply to places, poses, forces and triangles.
/// A `Vec2` is then the host's two level coordinates in alphabetical order, and a height is its third.
/// Sizes, depths, settings, and post and cell indices stay in SI units, east and north.
struct Axes {
  Axis east = Axis::x;
  Axis north = Axis::y;
  Axis up = Axis::z;
  double length_unit = 1;  ///< m
  double force_unit = 1;   ///< N
  friend bool operator==(const Axes&, const Axes&) = default;
};

// The standard axes are the default ones: metres east, north and up. The environment, the sea and the
// adapters work in those.

/// A place, an offset or a velocity of the host's, in the standard axes.
Result<Vec3> to_standard_axes(const Axes& axes, const Vec3& own);
Result<Vec3> to_own_axes(const Axes& axes, const Vec3& standard);

/// The orientation, in a host's axes, of a level body that faces `yaw` radians counter-clockwise from east.
Result<Quaternion> from_yaw(const Axes& axes, double yaw);

}  // namespace dtc
