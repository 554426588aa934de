#pragma once

// The host's own dynamics: a rigid body on four driven wheels. It faces along x, with y up and z to its
// right.

#include <algorithm>
#include <array>
#include <cmath>

#include <dtc/dtc.hpp>

class Truck {
 public:
  static constexpr double radius = 0.45;  // m, of a wheel
  static constexpr double mass = 2000;    // kg
  static constexpr std::size_t wheels = 4;

  /// It drops onto ground of this height.
  explicit Truck(double ground) : position_{0, ground + radius + 0.4, 0} {}

  dtc::Vec3 position() const { return position_; }

  dtc::Pose wheel_pose(std::size_t wheel) const {
    const dtc::Vec3 arm = turned(hubs[wheel]);
    return {.position = add(position_, arm),
            .orientation = orientation_,
            .velocity = add(velocity_, cross(turning_, arm)),
            .angular_velocity = add(turning_, turned({0, 0, -1}), rim_speed_ / radius)};
  }

  void push(std::size_t wheel, const dtc::Reaction& reaction) {
    force_ = add(force_, reaction.force);
    moment_ = add(add(moment_, reaction.moment), cross(turned(hubs[wheel]), reaction.force));
  }

  void advance(double step) {
    constexpr double inertia = 2500;  // kg m2, about any axis
    rim_speed_ = std::min(rim_speed_ + 2 * step, 3.0);
    velocity_ = add(add(velocity_, force_, step / mass), {0, -9.81, 0}, step);
    position_ = add(position_, velocity_, step);
    turning_ = add(turning_, moment_, step / inertia);
    force_ = moment_ = {};

    const auto [w, x, y, z] = orientation_;
    const dtc::Vec3 axis = add({x, y, z}, add(cross(turning_, {x, y, z}), turning_, w), step / 2);
    const double real = w - (turning_.x * x + turning_.y * y + turning_.z * z) * step / 2;
    const double length = std::hypot(real, std::hypot(axis.x, axis.y, axis.z));
    orientation_ = {real / length, axis.x / length, axis.y / length, axis.z / length};
  }

 private:
  static constexpr std::array<dtc::Vec3, wheels> hubs{
      {{1.4, -0.3, 0.8}, {1.4, -0.3, -0.8}, {-1.4, -0.3, 0.8}, {-1.4, -0.3, -0.8}}};

  static dtc::Vec3 add(dtc::Vec3 a, dtc::Vec3 b, double times = 1) {
    return {a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
  }
  static dtc::Vec3 cross(dtc::Vec3 a, dtc::Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  dtc::Vec3 turned(dtc::Vec3 v) const {
    const dtc::Vec3 axis{orientation_.x, orientation_.y, orientation_.z};
    return add(v, cross(axis, add(cross(axis, v), v, orientation_.w)), 2);
  }

  dtc::Vec3 position_;
  dtc::Quaternion orientation_;
  dtc::Vec3 velocity_;
  dtc::Vec3 turning_;  // rad/s
  dtc::Vec3 force_;
  dtc::Vec3 moment_;
  double rim_speed_ = 0;
};
