#include <dtc/axes.hpp>

#include "dtc/facade/conversion.hpp"
#include "services/base/axes_check.hpp"

namespace dtc {

Result<Vec3> to_standard_axes(const Axes& axes, const Vec3& own) {
  if (const Status valid = validate(axes); !valid) return valid.error();
  return Conversion::to_core(axes)(own);
}

Result<Vec3> to_own_axes(const Axes& axes, const Vec3& standard) {
  if (const Status valid = validate(axes); !valid) return valid.error();
  return Conversion::to_core(axes).inverse()(standard);
}

Result<Quaternion> from_yaw(const Axes& axes, double yaw) {
  if (const Status valid = validate(axes); !valid) return valid.error();
  return Conversion::to_core(axes).inverse()(Pose{.orientation = from_yaw(yaw)}).orientation;
}

}  // namespace dtc
