#pragma once

// What floats on the sea, and what stirs it.

#include <array>
#include <cstdint>
#include <vector>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc {

inline constexpr double sea_water_density = 1025;  ///< kg/m3
inline constexpr std::size_t max_hull_triangles = 20'000;
inline constexpr std::size_t max_vessels = 10'000;  ///< Hulls, and as many wakes.

/// A closed hull in its own axes, with x forward and z up, round the point that its pose places.
struct HullShape {
  std::vector<Vec3> vertices;
  /// Counter-clockwise from outside. It feels only the waves that are longer than these.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  double pressure_drag = 0.5;  ///< The coefficient of a face that is pushed squarely through the water.
  double friction = 0.004;     ///< That of the wetted skin.
  double damping = 0.2;  ///< Of heave, roll and pitch by the waves that they make, as a share of critical.
  /// If not zero, the hull is reported for a wake under this number, which is the same on all hosts.
  std::uint64_t wake_id = 0;
};

/// Both are centred on the origin. The boat has a pointed bow and a shallow V for a bottom.
Result<HullShape> box_hull(double length, double beam, double height);
Result<HullShape> boat_hull(double length, double beam, double height);

/// A ship under way, which leaves a wake.
struct VesselReport {
  std::uint64_t id = 0;  ///< The host's own number for it, which is the same on all hosts that report it.
  Vec2 at;               ///< Its middle.
  Vec2 velocity;
  double length = 10;
  double beam = 3;
  double draught = 0.5;
  bool shared = true;  ///< Whether replicas get it. Clear it for what each of them hears by itself.
};

/// Something that strikes the water, and sends out ripples.
struct Splash {
  Vec2 at;
  double radius = 1;   ///< m, of the hollow that it makes,
  double depth = 0.3;  ///< and its depth.
  double spout = 0;    ///< m to which it throws water, for an IG.
  bool shared = true;
};

/// A splash that is under way.
struct Spout {
  std::uint64_t id = 0;
  Splash splash;
  double age = 0;  ///< s
};

}  // namespace dtc
