#pragma once

#include <dtc/environment_agent.hpp>

namespace dtc::environment {

Status validate(const CameraView& camera);

/// What a valid camera sees.
class Frustum {
 public:
  explicit Frustum(const CameraView& camera);

  /// It may say so of a box that is just outside.
  bool sees(const Box3& box) const;

 private:
  Vec3 eye_;
  double nearest_;
  double farthest_;
  std::vector<Vec3> inward_;  // The normals of its sides.
};

}  // namespace dtc::environment
