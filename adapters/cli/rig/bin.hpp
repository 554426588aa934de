#pragma once

#include <utility>

#include <dtc/dtc.hpp>

#include "adapters/cli/rig/rig.hpp"

namespace dtc::cli::rig {

/// The sizes of tool that the bin takes, in metres.
inline constexpr double smallest_tool = 0.01;
inline constexpr double largest_tool = 10;

Result<Soil> choose_soil(const Setup& setup);

/// Level, fresh ground of one soil at height 0, and one tool.
class Bin {
 public:
  /// The posts are close enough for a tool whose sides in plan are `size`.
  static Result<Bin> create(const Soil& soil, const Shape& tool, Vec2 size, Coupling coupling);

  Core& core() { return core_; }
  /// Takes one step, which ends at the pose.
  Result<Reaction> move(const Pose& pose, double duration);

 private:
  Bin(Core core, ModifierId tool) : core_(std::move(core)), tool_(tool) {}

  Core core_;
  ModifierId tool_;
};

}  // namespace dtc::cli::rig
