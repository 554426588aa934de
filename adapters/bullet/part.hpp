#pragma once

#include <LinearMath/btTransform.h>

#include <dtc/bullet/coupler.hpp>

#include "adapters/bullet/footing.hpp"

namespace dtc::bullet {

Status validate(const Mount& mount);
Status validate(const Gear& gear);

/// A shape on a body: where it is, how it turns, and how it meets the ground.
class Part {
 public:
  Part(ModifierId id, const Shape& shape, const Mount& mount, const Gear& gear, const Axes& axes);

  ModifierId id() const { return id_; }
  bool turns() const { return rotor_.mass > 0; }
  double speed() const { return rotor_.speed; }

  Status drive(const Drive& drive);
  Status move(const Mount& mount, double seconds);

  /// Carries the mount on by a step, and gives the pose on a body that is there and moves so.
  Pose follow(const btTransform& body, const Spatial& velocity, double step);
  /// How it stands in that pose.
  Footing footing(const Reaction& reaction);
  void speed_up(double change) { rotor_.speed += change; }

 private:
  Spatial advance_mount(double step);
  void stand_wheel(const Spatial& reaction, Footing& footing) const;
  void stand_flat(const Spatial& reaction, double resistance, Footing& footing) const;

  ModifierId id_;
  btMatrix3x3 axes_;  // Its rows are forward, left and up, in the axes of an unturned body.
  bool wheel_ = false;
  double radius_ = 0;  // Of the wheel or the sprocket.
  double length_ = 0;  // Of the area over which any other shape bears.
  double width_ = 0;
  Rotor rotor_;
  double steer_ = 0;
  double build_up_;
  double resisted_ = 0;  // The share of the compaction resistance that acts, against going forward.

  btTransform mount_;
  btTransform destination_;
  double time_left_ = 0;

  // In the world's axes, as of `follow`.
  btVector3 arm_{0, 0, 0};
  btVector3 forward_{0, 0, 0};
  btVector3 axle_{0, 0, 0};  // A wheel that spins about it rolls forward.
  Spatial velocity_;         // Without the rotor's.

  std::array<Spot, 4> last_spots_;
  bool touching_ = false;
};

}  // namespace dtc::bullet
