#pragma once

// What passes between a host's body and its modifier in each step.

#include <cstdint>

#include <dtc/geometry.hpp>
#include <dtc/id.hpp>
#include <dtc/soil.hpp>

namespace dtc {

using ModifierId = Id<struct ModifierTag>;

/// Where a modifier is at the end of the step, in the host's axes and units. With no rotation, a body is
/// level and faces east: in the standard axes, its x is forward, y left and z up.
struct Pose {
  Vec3 position;
  Quaternion orientation;  ///< A wheel's may include its spin, or not.
  Vec3 velocity;
  Vec3 angular_velocity;  ///< rad/s in the world's axes, a wheel's spin included.
  /// N pressing down, when coupled by load. A wheel or track that is then given no spin or belt speed rolls
  /// freely.
  double load = 0;
  double belt_speed = 0;  ///< Of a track: the forward speed that it would give without slip.
};

enum class Contact : std::uint8_t {
  none,  ///< In the air, or inactive.
  touching,
  no_ground,  ///< Over a void, or off the terrain.
  pending,    ///< The ground there has not been supplied yet.
};

enum class IceContact : std::uint8_t {
  none,
  bears,   ///< The modifier is over ice, and the load on that may break it in this step.
  broken,  ///< It is over a hole in the ice, and sinks to the bed.
};

/// What the ground does to a modifier in one step. `position`, and all that has N in its unit, is in the
/// host's axes and units. Depths and masses stay in m and kg.
struct Reaction {
  ModifierId id;
  Contact contact = Contact::none;
  Vec3 force;             ///< N in the world's axes. It includes the weight of the soil in a bucket.
  Vec3 moment;            ///< N m about `position`
  Vec3 position;          ///< The pose's; when coupled by load, at the height where the shape comes to rest.
  Vec3 normal{0, 0, 1};   ///< Of the ground under the shape.
  double sinkage = 0;     ///< m below the ground as the modifier found it; for a blade, its depth of cut.
  double slip = 0;        ///< From -1 (locked) to 1 (spinning on the spot).
  double resistance = 0;  ///< N against motion, from compacting or cutting the soil
  double traction = 0;    ///< N of shear that the soil can bear here
  SoilId soil = 0;
  double carried = 0;  ///< kg of soil in a bucket, or piled before a blade.

  // How the force changes as the shape moves, for a host that integrates implicitly. A track's or a foot's
  // are spread evenly over its area.
  double stiffness = 0;        ///< N/m along the normal
  double damping = 0;          ///< N s/m along the normal
  double shear_stiffness = 0;  ///< N/m along the ground, against sliding

  // In winter. `sinkage`, `resistance` and `carried` include the snow's.
  double snow = 0;  ///< m of snow, as the modifier found it.
  IceContact ice = IceContact::none;
  double spray = 0;  ///< kg of snow that it throws into the air a second.
};

}  // namespace dtc
