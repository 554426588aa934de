#pragma once

#include <cmath>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <dtc/shape.hpp>

#include "adapters/cli/rig/results.hpp"

namespace dtc::cli::rig {

inline constexpr double most_slip = 0.95;
inline constexpr double least_load = 0.1;  ///< N
inline constexpr double most_load = 1e7;   ///< N

/// A wheel's steady state, measured or ours. What is not known is NaN.
struct WheelRun {
  double slip = 0;
  double load = 0;
  double sinkage = NAN;
  double pull = NAN;
  double torque = NAN;
};

/// Names the option that is out of range.
Status check_wheel(const Wheel& wheel);

/// In order of slip. `load` serves if the file has no such column; without it the file must have one.
Result<std::vector<WheelRun>> read_wheel_runs(const std::filesystem::path& path, std::optional<double> load);

/// Drives the wheel over fresh soil at each run's slip and load, until it is steady.
Result<std::vector<WheelRun>> drive(const Soil& soil, const Wheel& wheel, std::span<const WheelRun> runs);

/// `measured` matches `ours` run for run.
Figure wheel_figure(const Soil& soil, const Wheel& wheel, std::span<const WheelRun> ours,
                    std::span<const WheelRun> measured);

/// A line for driving slip and one for skid, with the root mean square of each error.
std::vector<std::string> wheel_errors(std::span<const WheelRun> ours, std::span<const WheelRun> measured);

}  // namespace dtc::cli::rig
