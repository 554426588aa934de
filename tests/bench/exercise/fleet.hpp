#pragma once

#include <dtc/core.hpp>

#include "tests/support/dice.hpp"

namespace dtc::test {

/// Trucks of four wheels, coupled by load, that drive at 5 m/s from one seeded place in an area to the next.
class Fleet {
 public:
  Fleet(Core& core, std::size_t vehicles, const Box2& area);
  Fleet(const Fleet&) = delete;
  Fleet& operator=(const Fleet&) = delete;

  void drive(double step);
  Vec2 leader() const { return trucks_.front().at; }
  /// The share of all wheels' steps in which the ground bore them.
  double borne() const { return static_cast<double>(borne_) / static_cast<double>(steps_); }
  /// In m, the mean over those steps.
  double sinkage() const { return sinkage_ / static_cast<double>(borne_); }

 private:
  struct Truck {
    Vec2 at;
    Vec2 goal;
    double course = 0;
  };

  Vec2 any_place() { return {dice_(area_.min.x, area_.max.x), dice_(area_.min.y, area_.max.y)}; }
  void read_poses(std::span<ModifierPose> poses) const;
  void apply_forces(std::span<const Reaction> reactions);

  Box2 area_;
  Dice dice_{1};
  std::vector<Truck> trucks_;
  std::uint64_t steps_ = 0;
  std::uint64_t borne_ = 0;
  double sinkage_ = 0;
};

}  // namespace dtc::test
