#include "services/modification/wheel_support.hpp"

namespace dtc {
namespace {

class SoilUnderWheel {
 public:
  SoilUnderWheel(const Support& before, const SupportInput& input)
      : before_(before),
        input_(input),
        radius_(input.wheel.radius),
        stiffness_(input.elastic_modulus * input.wheel.width * radius_ / 2),
        floor_(std::max(input.soft_depth - before.dug, 0.0)) {
    // Rolling on brings the wheel up against fresh soil, at the mean slope of its arc.
    const double slope = std::max(half_chord(radius_, before.set) / (2 * radius_), 0.02);
    set_ = std::clamp(before.set - input.rolled * slope, 0.0, floor_);
  }

  double stiffness() const { return stiffness_; }
  double set() const { return set_; }
  double floor() const { return floor_; }

  /// The force at which the soil yields.
  double capacity(double sinkage, double deflection) const {
    return std::max(front_load(sinkage, deflection) * (1 + rear_share(sinkage)), input_.crust_load);
  }

  /// The state in which the soil, at this sinkage, bears this force.
  Support settle(double sinkage, double force, double deflection, bool yielded) const {
    Support after{before_.dug, std::max(sinkage, 0.0), set_, rear_share(sinkage), deflection, force};
    if (yielded) after.set = std::clamp(sinkage - force / stiffness_, set_, floor_);
    if (force > 0 && after.set > 0) {
      const double plastic = std::min(sinkage, floor_);
      const double front =
          yielded && plastic == sinkage ? force / (1 + after.rear_share) : front_load(plastic, deflection);
      if (front > 0) {
        // The arc is steeper by the soil that slip has dug out.
        after.resistance = input_.wheel.width * input_.law.work(plastic) * std::min(force / front, 1.0) *
                           std::sqrt(1 + before_.dug / plastic);
      }
    }
    const double tyre = input_.wheel.tyre_stiffness;
    const double soil_share = tyre > 0 ? tyre / (tyre + stiffness_) : 1;
    after.stiffness = stiffness_ * soil_share;
    const double soil_damping = yielded ? 0 : stiffness_ * soil_relaxation;
    after.damping = tyre > 0 ? input_.wheel.tyre_damping : soil_damping;
    return after;
  }

 private:
  /// A flattened tyre acts as a larger wheel (Bekker's substitute circle), whose arc is longer by this
  /// factor.
  double front_load(double sinkage, double deflection) const {
    if (sinkage <= 0) return 0;
    const double ratio = deflection / sinkage;
    return input_.wheel.width * arc_load(input_.law, radius_, sinkage) *
           (std::sqrt(1 + ratio) + std::sqrt(ratio));
  }

  /// The rear arc touches while the wheel goes down, and leaves the soil as it rolls on. This damps bouncing.
  double rear_share(double sinkage) const {
    const double chord = half_chord(radius_, sinkage);
    if (chord <= 0) return 0;
    const double lag = chord / 4;
    const double pressed = radius_ * (sinkage - before_.sinkage) / (chord * lag);
    return std::clamp((before_.rear_share + pressed) / (1 + input_.rolled / lag), -0.5, 1.0);
  }

  const Support& before_;
  const SupportInput& input_;
  double radius_;
  double stiffness_;
  double floor_;
  double set_ = 0;
};

Support rigid_at_depth(const SoilUnderWheel& soil, double depth, double speed) {
  const double elastic = soil.stiffness() * (depth - soil.set());
  if (elastic <= 0) return soil.settle(depth, 0, 0, false);
  const double limit = std::max(soil.set() < soil.floor() ? soil.capacity(depth, 0) : infinity,
                                soil.stiffness() * (depth - soil.floor()));
  if (elastic >= limit) return soil.settle(depth, limit, 0, true);
  return soil.settle(depth, std::clamp(elastic + soil.stiffness() * soil_relaxation * speed, 0.0, limit), 0,
                     false);
}

/// For a wheel whose force falls by `give` N per m of sinkage, as a tyre relaxes.
Support balance(const SoilUnderWheel& soil, const Wheel& wheel, double force_at_surface, double give,
                double guess, double deepest) {
  const auto force = [&](double sinkage) { return std::max(force_at_surface - give * sinkage, 0.0); };
  const auto deflection = [&](double sinkage) {
    return wheel.tyre_stiffness > 0 ? std::min(force(sinkage) / wheel.tyre_stiffness, wheel.radius) : 0;
  };
  const auto on_spring = [&](double set) {
    return (force_at_surface + soil.stiffness() * set) / (soil.stiffness() + give);
  };
  const auto excess = [&](double sinkage) {
    return soil.capacity(sinkage, deflection(sinkage)) - force(sinkage);
  };
  double sinkage = on_spring(soil.set());
  const bool yields = soil.set() < soil.floor() && force(sinkage) > 0 && excess(sinkage) < 0;
  if (yields)
    sinkage = solve_increasing(excess, sinkage, std::max(sinkage, on_spring(std::min(soil.floor(), deepest))),
                               guess);
  return soil.settle(sinkage, force(sinkage), deflection(sinkage), yields);
}

}  // namespace

Support support_at_depth(const Support& before, const SupportInput& input, double depth, double speed) {
  const SoilUnderWheel soil(before, input);
  const Wheel& wheel = input.wheel;
  depth = std::min(depth, 2 * wheel.radius) - before.dug;
  if (wheel.tyre_stiffness == 0 || depth <= soil.set()) return rigid_at_depth(soil, depth, speed);
  Support after =
      balance(soil, wheel, wheel.tyre_stiffness * depth, wheel.tyre_stiffness, before.sinkage, depth);
  after.force = std::max(after.force + std::min(wheel.tyre_damping * speed, after.force), 0.0);
  return after;
}

Support support_under_load(const Support& before, const SupportInput& input, double load) {
  // A wheel that is in up to its axle sinks no further: the vehicle's belly takes over.
  return balance(SoilUnderWheel(before, input), input.wheel, load, 0, before.sinkage,
                 input.wheel.radius - before.dug);
}

}  // namespace dtc
