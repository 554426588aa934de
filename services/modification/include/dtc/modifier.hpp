#pragma once

#include <cstdint>
#include <span>

#include <dtc/shape.hpp>

namespace dtc {

enum class Coupling : std::uint8_t {
  by_pose,  ///< The host's pose says how deep the shape is, and the core answers with the force.
  /// The host gives the load and the place in plan, and the core answers with the depth. A track or a foot
  /// then lies along the ground, whatever its pitch and roll. Blades and buckets cannot be coupled so.
  by_load,
};

struct ModifierPose {
  ModifierId id;
  Pose pose;           ///< Starts as the last one given.
  bool active = true;  ///< Clear it to leave the modifier out of this frame.
};

/// Parts of the soil model that can be left out, and the bounds on its work.
struct Physics {
  bool shear = true;
  bool slip_sinkage = true;
  bool berms = true;  ///< Without them, all of a rut is compaction.
  bool slumping = true;
  std::uint32_t posts_per_update = 2048;  ///< Craters, earthworks and slumping get this much work in each.
  double prefetch_time = 0.5;             ///< s: the ground is asked for this far ahead of each modifier.
  /// s by which the rut of a rolling wheel may lag, which saves work. The forces never do.
  double rut_lag = 0;
};

/// Fills in the pose of each modifier.
DTC_COMMAND(ReadPoses, "read poses", std::span<ModifierPose>);

/// Takes the reaction on each modifier, in the same order. If it fails, the step leaves no mark.
DTC_COMMAND(ApplyForces, "apply forces", std::span<const Reaction>);

/// The strength of the soil under a modifier.
struct SoilStrength {
  double n = 1;
  double kc = 0;              ///< N/m^(n+1)
  double kphi = 0;            ///< N/m^(n+2)
  double cohesion = 0;        ///< Pa
  double friction_angle = 0;  ///< degrees
  double shear_modulus = 0;   ///< m
  double frost_depth = 0;     ///< m of frozen crust
  double crust_load = 0;      ///< N that the crust bears before it breaks
  double surcharge = 0;       ///< Pa on the ground before a blade, besides the soil that is piled there
};

struct SoilContact {
  ModifierId id;
  Vec2 at;
  SoilId soil = 0;
};

/// Adjusts the strength, which starts as the soil's own in its condition, for one modifier and one step.
DTC_COMMAND(SoilResponse, "soil response", const SoilContact&, SoilStrength&);

/// A modifier that presses on snow.
struct SnowContact {
  ModifierId id;
  Vec2 at;
  double pressure = 0;  ///< Pa
  double width = 0;     ///< m, of the patch's narrower side.
  double depth = 0;     ///< m of snow, as the modifier found it,
  double density = 0;   ///< and its kg/m3.
};

/// Adjusts the density to which the snow is packed, which starts as the built-in model's. It must not fall as
/// the pressure rises, and may be asked for several pressures in one step.
DTC_COMMAND(CompressSnow, "compress snow", const SnowContact&, double&);

/// Snow that a wheel, a track or a blade throws up in one step, for an IG's particles. The ground keeps it.
struct Spray {
  ModifierId id;
  Vec3 at;
  Vec3 velocity;
  double mass = 0;  ///< kg
};

/// Hears, once a frame, of the modifiers that spray.
DTC_COMMAND(SnowSprayed, "snow sprayed", std::span<const Spray>);

}  // namespace dtc
