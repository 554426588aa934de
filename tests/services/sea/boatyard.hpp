#pragma once

// A sea to try boats on, and a host's dynamics for them.

#include <dtc/sea.hpp>

#include "services/base/vector_math.hpp"
#include "tests/support/scenes.hpp"

namespace dtc::test {

inline SeaState flat_calm() {
  return {.wind = Vec2{}, .coast = {.spacing = 0}};
}

inline double far_down(double /*x*/, double /*y*/) {
  return -500;
}

inline std::vector<double> heights_of(const Sea& sea, std::span<const Vec2> at) {
  std::vector<double> found(at.size());
  sure(sea.heights(at, found));
  return found;
}

/// A sea on a core with a clock of its own.
struct Boatyard {
  explicit Boatyard(const SeaState& state = flat_calm(), const HeightFunction& bed = far_down)
      : core(core_on("dry-sand")), sea(sure(connect_sea(core))) {
    sure(core.set_command(Clock([this](double& now) { now = clock; })));
    sure(core.set_command(heights_from(bed)));
    sure(sea.set_state(state));
  }
  Boatyard(const Boatyard&) = delete;
  Boatyard& operator=(const Boatyard&) = delete;

  void pass(double seconds) {
    clock += seconds;
    sure(sea.update());
  }
  /// Reports it ten times a second, as it turns by so many radians a second.
  void sail(VesselReport& vessel, double seconds, double turning = 0) {
    const auto turn = [&](Vec2 v) {
      return v * std::cos(turning / 20) + left_of(v) * std::sin(turning / 20);
    };
    for (auto left = std::lround(seconds * 10); left > 0; --left) {
      sure(sea.report({&vessel, 1}));
      vessel.at = vessel.at + turn(vessel.velocity) * 0.1;
      vessel.velocity = turn(turn(vessel.velocity));
      clock += 0.1;
    }
    pass(0);
  }
  double height(Vec2 at) const { return heights_of(sea, {&at, 1})[0]; }
  WaterSample sample(Vec2 at) const {
    WaterSample found;
    sure(sea.samples({&at, 1}, {&found, 1}));
    return found;
  }

  double clock = 1000;
  Core core;
  Sea sea;
};

/// A rigid body with the inertia of a solid box, by the semi-implicit Euler method at 60 Hz.
struct Floater {
  static constexpr double step = 1.0 / 60;

  Floater(Boatyard& on, const HullShape& shape, const Vec3& extent, double kilograms)
      : yard(on), id(sure(on.sea.add_hull(shape))), size(extent), mass(kilograms) {}

  void run(double seconds) {
    for (auto left = std::lround(seconds / step); left > 0; --left) {
      sure(yard.sea.set_pose(id, pose));
      yard.pass(step);
      reaction = sure(yard.sea.reaction(id));
      const Basis axes = basis_of(pose.orientation);
      const Vec3 force = reaction.force + axes.x * thrust + Vec3{0, 0, -9.80665 * mass};
      const auto about = [&](const Vec3& axis, double one, double other) {
        return axis * (12 * dot(reaction.moment, axis) / (mass * (square(one) + square(other))));
      };
      pose.velocity = pose.velocity + force * (step / mass);
      pose.angular_velocity =
          pose.angular_velocity +
          (about(axes.x, size.y, size.z) + about(axes.y, size.x, size.z) + about(axes.z, size.x, size.y)) *
              step;
      pose.position = pose.position + pose.velocity * step;
      const auto [w, x, y, z] = pose.orientation;
      const Vec3 half = pose.angular_velocity * (step / 2);
      const Vec3 turned = Vec3{x, y, z} + half * w + cross(half, {x, y, z});
      pose.orientation = {w - dot(half, {x, y, z}), turned.x, turned.y, turned.z};
    }
  }
  /// Degrees from upright.
  double tilt() const { return std::acos(std::min(basis_of(pose.orientation).z.z, 1.0)) / radians(1); }

  Boatyard& yard;
  ModifierId id;
  Vec3 size;
  double mass;
  double thrust = 0;  ///< N
  Pose pose;
  Reaction reaction;
};

}  // namespace dtc::test
