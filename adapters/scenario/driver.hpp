#pragma once

#include <span>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/chassis.hpp"

namespace dtc::scenario {

/// Says how far a scripted vehicle gets. It keeps the script's speed, unless the vehicle can bog.
class Driver {
 public:
  explicit Driver(const Drive& drive);

  /// Takes the chassis to where it is at this time. `gear` is the wheels or tracks.
  void drive(Chassis& chassis, double time, const Core& core, std::span<const ModifierId> gear);
  /// s in which the script's speed would have brought it this far, with any since it arrived.
  double driven_time() const { return driven_time_; }
  Journey journey() const;

 private:
  /// N by which the grip exceeds what the ruts, the slope and the belly take, in the last frame.
  double feel_ground(Vec2 forward, const Core& core, std::span<const ModifierId> gear);

  Drive drive_;
  Journey journey_;
  double speed_;
  double time_ = 0;
  double lost_time_ = 0;
  double driven_time_ = 0;
};

}  // namespace dtc::scenario
