#include "services/environment/frustum.hpp"

#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"

namespace dtc::environment {

Status validate(const CameraView& camera) {
  if (!(length(cross(normalized(camera.forward), normalized(camera.up))) > 1e-9)) {
    return fail(ErrorCode::invalid_argument,
                {"the camera's forward and up must be finite, and neither zero nor parallel"});
  }
  return first_failure({validate_place("the camera's eye", camera.eye),
                        check_range("the camera's horizontal_field", camera.horizontal_field, 1e-3, 360),
                        check_range("the camera's vertical_field", camera.vertical_field, 1e-3, 360),
                        check_range("the camera's nearest", camera.nearest, 0, farthest_place),
                        check_range("the camera's farthest", camera.farthest, camera.nearest, infinity)});
}

Frustum::Frustum(const CameraView& camera)
    : eye_(camera.eye), nearest_(camera.nearest), farthest_(camera.farthest) {
  const Vec3 forward = normalized(camera.forward);
  const Vec3 right = normalized(cross(forward, camera.up));
  const auto add_sides = [&](const Vec3& aside, double field) {
    for (const double sign : {-1.0, 1.0})
      inward_.push_back(forward * std::sin(radians(field / 2)) +
                        aside * (sign * std::cos(radians(field / 2))));
  };
  if (camera.horizontal_field < 180) add_sides(right, camera.horizontal_field);
  // The top and the bottom meet at the eye, so they would cut off what a panorama sees beside and behind it.
  if (camera.horizontal_field < 180 && camera.vertical_field < 180)
    add_sides(cross(right, forward), camera.vertical_field);
}

bool Frustum::sees(const Box3& box) const {
  if (box.min.x > box.max.x) return false;
  const Vec3 half = (box.max - box.min) * 0.5;
  const Vec3 centre = box.min + half - eye_;
  const Vec3 away{std::abs(centre.x), std::abs(centre.y), std::abs(centre.z)};
  const Vec3 gap{std::max(away.x - half.x, 0.0), std::max(away.y - half.y, 0.0),
                 std::max(away.z - half.z, 0.0)};
  if (length(gap) > farthest_ || length(away + half) < nearest_) return false;
  return std::ranges::all_of(inward_, [&](const Vec3& normal) {
    return dot(centre, normal) + dot(half, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}) >= 0;
  });
}

}  // namespace dtc::environment
