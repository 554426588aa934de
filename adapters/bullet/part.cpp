#include "adapters/bullet/part.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "services/base/text.hpp"

namespace dtc::bullet {
namespace {

/// A track's compaction resistance builds up over about this travel, in m.
constexpr double resistance_build_up = 0.01;

btVector3 to_bullet(const Vec3& v) {
  return {v.x, v.y, v.z};
}

Vec3 to_core(const btVector3& v) {
  return {v.x(), v.y(), v.z()};
}

btTransform to_bullet(const Mount& mount) {
  const Quaternion& q = mount.orientation;
  return btTransform(btQuaternion(q.x, q.y, q.z, q.w).normalized(), to_bullet(mount.position));
}

btVector3 direction(Axis axis) {
  return btMatrix3x3::getIdentity()[static_cast<int>(axis) % 3] * (axis >= Axis::minus_x ? -1 : 1);
}

/// The length and width, in m, over which a shape's stiffness is taken to be spread.
struct BearingArea {
  Vec2 operator()(const Track& track) const { return {track.length, track.width}; }
  Vec2 operator()(const Foot& foot) const { return {foot.length, foot.width}; }
  Vec2 operator()(const Blade& blade) const { return {0, blade.width}; }
  Vec2 operator()(const Bucket& bucket) const { return {0, bucket.width}; }
  Vec2 operator()(const MeshShape& mesh) const {
    Vec2 size;
    for (const Vec3& vertex : mesh.vertices)
      size = {std::max(size.x, 2 * std::abs(vertex.x)), std::max(size.y, 2 * std::abs(vertex.y))};
    return size;
  }
  Vec2 operator()(const auto& /*point*/) const { return {}; }
};

}  // namespace

Status validate(const Mount& mount) {
  const Quaternion& q = mount.orientation;
  return first_failure(
      {check_range("a mount's distance from its body", to_bullet(mount.position).length(), 0, 1e9),
       check_range("the length of a mount's orientation", btQuaternion(q.x, q.y, q.z, q.w).length(), 1e-6,
                   1e6)});
}

Status validate(const Gear& gear) {
  return first_failure({check_range("a gear's inertia", gear.inertia, 1e-12, 1e15),
                        check_range("a gear's sprocket_radius", gear.sprocket_radius, 1e-9, 1e9)});
}

Part::Part(ModifierId id, const Shape& shape, const Mount& mount, const Gear& gear, const Axes& axes)
    : id_(id),
      axes_(direction(axes.east), direction(axes.north), direction(axes.up)),
      wheel_(std::holds_alternative<Wheel>(shape)),
      radius_(wheel_ ? std::get<Wheel>(shape).radius / axes.length_unit : gear.sprocket_radius),
      build_up_(resistance_build_up / axes.length_unit),
      mount_(to_bullet(mount)),
      destination_(mount_) {
  const Vec2 area = std::visit(BearingArea{}, shape);
  length_ = area.x / axes.length_unit;
  width_ = area.y / axes.length_unit;
  if (wheel_ || std::holds_alternative<Track>(shape)) rotor_.mass = gear.inertia / (radius_ * radius_);
}

Status Part::drive(const Drive& drive) {
  Status valid =
      first_failure({check_range("a drive's speed", drive.speed, -infinity, infinity),
                     check_range("a drive's torque", drive.torque, 0, 1e15),
                     check_range("a drive's steer", drive.steer, -std::numbers::pi, std::numbers::pi)});
  if (!valid) return valid;
  rotor_.target = drive.speed;
  rotor_.strength = drive.torque / radius_;
  steer_ = drive.steer;
  return {};
}

Status Part::move(const Mount& mount, double seconds) {
  Status valid = first_failure({validate(mount), check_range("the seconds of a move", seconds, 0, 1e9)});
  if (!valid) return valid;
  destination_ = to_bullet(mount);
  time_left_ = std::max(seconds, 1e-12);
  return {};
}

/// Gives the mount's velocity on the body.
Spatial Part::advance_mount(double step) {
  if (time_left_ <= 0) return {};
  const double share = std::min(step / time_left_, 1.0);
  time_left_ -= step;
  const btVector3 shift = (destination_.getOrigin() - mount_.getOrigin()) * share;
  btQuaternion whole = destination_.getRotation() * mount_.getRotation().inverse();
  if (whole.w() < 0) whole = -whole;
  const btVector3 sine(whole.x(), whole.y(), whole.z());
  const double angle = 2 * std::atan2(sine.length(), whole.w()) * share;
  const btVector3 axis = sine.fuzzyZero() ? axes_[2] : sine.normalized();
  mount_ = btTransform(btQuaternion(axis, angle) * mount_.getRotation(), mount_.getOrigin() + shift);
  return {shift / step, axis * (angle / step)};
}

Pose Part::follow(const btTransform& body, const Spatial& velocity, double step) {
  const Spatial own = advance_mount(step);
  const btMatrix3x3& basis = body.getBasis();
  // Cross products, and not the axes themselves, so that a left-handed world turns the right way.
  const btQuaternion steering(axes_[0].cross(axes_[1]), steer_);
  const btQuaternion rotation = body.getRotation() * mount_.getRotation() * steering;
  arm_ = basis * mount_.getOrigin();
  forward_ = quatRotate(rotation, axes_[0]);
  axle_ = quatRotate(rotation, axes_[2].cross(axes_[0]));
  velocity_ = {velocity.linear + velocity.angular.cross(arm_) + basis * own.linear,
               velocity.angular + basis * own.angular};
  const double advance = velocity_.linear.dot(forward_) * step / build_up_;
  resisted_ = (resisted_ + advance) / (1 + std::abs(advance));
  return {.position = to_core(body.getOrigin() + arm_),
          .orientation = {rotation.w(), rotation.x(), rotation.y(), rotation.z()},
          .velocity = to_core(velocity_.linear),
          .angular_velocity = to_core(velocity_.angular + axle_ * (wheel_ ? rotor_.speed / radius_ : 0)),
          .belt_speed = wheel_ ? 0 : rotor_.speed};
}

/// One spot at the rim, whose shear is what makes the moment.
void Part::stand_wheel(const Spatial& reaction, Footing& footing) const {
  const btVector3& normal = footing.normal;
  footing.spot_count = 1;
  footing.spots[0].arm = normal * -radius_;
  footing.spots[0].force = normal * reaction.linear.dot(normal) + normal.cross(reaction.angular) / radius_;
  footing.rotor.tread = normal.cross(axle_);
}

/// Four spots at the Gauss points, which have the second moments of the whole area.
void Part::stand_flat(const Spatial& reaction, double resistance, Footing& footing) const {
  btVector3 force = reaction.linear;
  if (turns()) {
    // The hull bears the resistance, and the belt only the shear.
    force += forward_ * (resistance * resisted_);
    footing.rotor.tread = footing.normal * forward_.dot(footing.normal) - forward_;
  }
  const double x = length_ / std::sqrt(12.0);
  const double y = width_ / std::sqrt(12.0);
  const auto about = [&](const btVector3& axis, double squared) {
    return axis * (squared > 0 ? reaction.angular.dot(axis) / squared : 0);
  };
  const btVector3 twist =
      about(forward_, y * y) + about(axle_, x * x) + about(forward_.cross(axle_), x * x + y * y);
  footing.spot_count = footing.spots.size();
  for (std::size_t i = 0; i < footing.spot_count; ++i) {
    Spot& spot = footing.spots[i];
    spot.arm = forward_ * (i < 2 ? x : -x) + axle_ * (i % 2 == 0 ? y : -y);
    spot.force = (force + twist.cross(spot.arm)) / 4;
  }
}

Footing Part::footing(const Reaction& reaction) {
  const Spatial own{to_bullet(reaction.force), to_bullet(reaction.moment)};
  Footing footing{.reaction = {own.linear, own.angular + arm_.cross(own.linear)},
                  .normal = to_bullet(reaction.normal),
                  .rotor = rotor_,
                  .landing = !touching_};
  touching_ = reaction.contact == Contact::touching;
  if (touching_) {
    if (wheel_) {
      stand_wheel(own, footing);
    } else {
      stand_flat(own, reaction.resistance, footing);
    }
    const double share = 1 / static_cast<double>(footing.spot_count);
    footing.stiffness = reaction.stiffness * share;
    footing.damping = reaction.damping * share;
    footing.shear_stiffness = reaction.shear_stiffness * share;
    footing.grip = (turns() ? reaction.traction : std::max(reaction.traction, reaction.resistance)) * share;
  }
  Rotor& rotor = footing.rotor;
  for (std::size_t i = 0; i < footing.spot_count; ++i) {
    Spot& spot = footing.spots[i];
    spot.velocity = velocity_.linear + velocity_.angular.cross(spot.arm) + rotor.tread * rotor.speed;
    spot.trend = spot.force - last_spots_[i].force;
    spot.arm += arm_;
    rotor.load += spot.force.dot(rotor.tread);
  }
  last_spots_ = footing.spots;
  return footing;
}

}  // namespace dtc::bullet
