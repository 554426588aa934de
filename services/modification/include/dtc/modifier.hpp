#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>
#include <dtc/id.hpp>
#include <dtc/soil.hpp>

namespace dtc {

using ModifierId = Id<struct ModifierTag>;

/// A cylinder about its body's y axis, centred on the pose.
struct Wheel {
  double radius = 0.5;        ///< m
  double width = 0.3;         ///< m
  double tyre_stiffness = 0;  ///< N/m, radially. Zero is a rigid wheel.
  double tyre_damping = 0;    ///< N s/m
  double grouser_height = 0;  ///< m
};

using Shape = std::variant<Wheel>;

enum class Coupling : std::uint8_t {
  by_pose,  ///< The host's pose says how deep the shape is, and the core answers with the force.
  by_load,  ///< The host gives the load and the place in plan, and the core answers with the depth.
};

/// Where a modifier is at the end of the step. A body's axes are x forward, y left and z up.
struct Pose {
  Vec3 position;
  Quaternion orientation;  ///< A wheel's may include its spin, or not.
  Vec3 velocity;
  Vec3 angular_velocity;  ///< rad/s in the world's axes, a wheel's spin included.
  double load = 0;        ///< N pressing down, when coupled by load. A wheel without spin then rolls freely.
};

struct ModifierPose {
  ModifierId id;
  Pose pose;           ///< Starts as the last one given.
  bool active = true;  ///< Clear it to leave the modifier out of this frame.
};

enum class Contact : std::uint8_t {
  none,  ///< In the air, or inactive.
  touching,
  no_ground,  ///< Over a void, or off the terrain.
  pending,    ///< The ground there has not been supplied yet.
};

/// What the ground does to a modifier in one step.
struct Reaction {
  ModifierId id;
  Contact contact = Contact::none;
  Vec3 force;             ///< N in the world's axes
  Vec3 moment;            ///< N m about `position`
  Vec3 position;          ///< The pose's; when coupled by load, at the height where the shape comes to rest.
  Vec3 normal{0, 0, 1};   ///< Of the ground under the shape.
  double sinkage = 0;     ///< m below the ground as the modifier found it
  double slip = 0;        ///< From -1 (locked) to 1 (spinning on the spot).
  double resistance = 0;  ///< N against motion, from compacting the soil
  double traction = 0;    ///< N of shear that the soil can bear here
  SoilId soil = 0;

  // How the force changes as the shape moves, for a host that integrates implicitly.
  double stiffness = 0;        ///< N/m along the normal
  double damping = 0;          ///< N s/m along the normal
  double shear_stiffness = 0;  ///< N/m along the ground
};

/// Parts of the soil model that can be left out, and the bound on its work.
struct Physics {
  bool shear = true;
  bool slip_sinkage = true;
  bool berms = true;                      ///< Without them, all of a rut is compaction.
  std::uint32_t posts_per_update = 2048;  ///< Work on craters is spread over updates, this much in each.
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
};

struct SoilContact {
  ModifierId id;
  Vec2 at;
  SoilId soil = 0;
};

/// Adjusts the strength, which starts as the soil's own, for one modifier and one step.
DTC_COMMAND(SoilResponse, "soil response", const SoilContact&, SoilStrength&);

}  // namespace dtc
