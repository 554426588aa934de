#pragma once

#include <optional>
#include <vector>

#include "adapters/bullet/part.hpp"

namespace dtc::bullet {

/// A rigid body with its parts.
class Body {
 public:
  explicit Body(btRigidBody& rigid) : rigid_(&rigid) {}

  bool is(const btRigidBody& rigid) const { return rigid_ == &rigid; }
  std::vector<Part>& parts() { return parts_; }

  /// Before the core's update. If it fails, the ground leaves the body alone for this step.
  Status give_poses(Core& core, double step);
  /// After the core's update.
  Status take_reactions(const Core& core, double step);

 private:
  Spatial applied_drift(double step) const;
  void observe_joints(double step);

  btRigidBody* rigid_;
  std::vector<Part> parts_;
  std::vector<Footing> footings_;
  bool posed_ = false;

  std::optional<Spatial> expected_;  // The velocity that the last step would end with, but for joints.
  Spatial from_joints_;              // The acceleration that joints and collisions have lately given.
};

}  // namespace dtc::bullet
