#pragma once

#include <string>

#include <dtc/core.hpp>

#include "adapters/scenario/chassis.hpp"
#include "adapters/scenario/vehicle_model.hpp"

namespace dtc::scenario {

/// Its size and mass, without a blade's reach.
RammingHull hull_of(const VehicleModel& model);

/// Has a vehicle's hull strike the features on its way.
class Rammer {
 public:
  /// `lead` is how far the point that follows the path is ahead of the middle of any tracks.
  explicit Rammer(const VehicleModel& model, double lead = 0);

  /// Call it after each move.
  Status follow(const Chassis& chassis, Core& core);
  /// Names the first feature that did not give way. A scripted vehicle drives on.
  const std::string& remark() const { return remark_; }

 private:
  RammingHull hull_;
  double middle_ = 0;  // m ahead of the point that follows the path.
  double struck_ = 0;  // m along the route.
  std::string remark_;
};

}  // namespace dtc::scenario
