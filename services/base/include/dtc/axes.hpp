#pragma once

#include <cstdint>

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

}  // namespace dtc
