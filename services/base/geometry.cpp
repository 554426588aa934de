#include <dtc/eigen.hpp>

#include "services/base/vector_math.hpp"

namespace dtc {

std::array<float, 3> to_floats(const Vec3& position, const Vec3& origin) {
  const Vec3 offset = position - origin;
  return {static_cast<float>(offset.x), static_cast<float>(offset.y), static_cast<float>(offset.z)};
}

Quaternion from_yaw(double yaw) {
  return {std::cos(yaw / 2), 0, 0, std::sin(yaw / 2)};
}

Basis basis_of(const Quaternion& orientation) {
  const Eigen::Matrix3d m = to_eigen(orientation).normalized().toRotationMatrix();
  return {{m(0, 0), m(1, 0), m(2, 0)}, {m(0, 1), m(1, 1), m(2, 1)}, {m(0, 2), m(1, 2), m(2, 2)}};
}

}  // namespace dtc
