#include <fmt/format.h>

#include <algorithm>

#include "adapters/cli/rig/bin.hpp"
#include "adapters/cli/rig/wheel_run.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

Result<std::vector<WheelRun>> planned_runs(const WheelRequest& request) {
  if (!request.measured.empty()) return read_wheel_runs(request.measured, request.load);
  std::vector<double> slips = request.slips;
  if (slips.empty())
    slips = {-1,  -0.8, -0.6, -0.4, -0.3, -0.2, -0.1, -0.05, 0,  0.05,
             0.1, 0.2,  0.3,  0.4,  0.5,  0.6,  0.7,  0.8,   0.9};
  std::vector<WheelRun> runs;
  for (const double slip : slips) {
    if (const Status valid = check_range("--slip", slip, -1, most_slip); !valid) return valid.error();
    runs.push_back({slip, request.load});
  }
  std::ranges::sort(runs, {}, &WheelRun::slip);
  return runs;
}

}  // namespace

Status wheel(const WheelRequest& request) {
  Status valid =
      first_failure({check_wheel(request.wheel), check_range("--load", request.load, least_load, most_load)});
  if (!valid) return valid;
  const Result<Soil> soil = choose_soil(request.setup);
  if (!soil) return soil.status();
  const Result<std::vector<WheelRun>> measured = planned_runs(request);
  if (!measured) return measured.status();
  const Result<std::vector<WheelRun>> ours = drive(*soil, request.wheel, *measured);
  if (!ours) return ours.status();
  Status saved = save(request.setup.out, {wheel_figure(*soil, request.wheel, *ours, *measured)});
  if (!saved) return saved;

  fmt::print(" slip      load N  sinkage mm      pull N  torque N m\n");
  for (const WheelRun& run : *ours) {
    fmt::print("{:5.2f}{:12.1f}{:12.1f}{:12.2f}{:12.2f}\n", run.slip, run.load, run.sinkage * 1000, run.pull,
               run.torque);
  }
  for (const std::string& line : wheel_errors(*ours, *measured)) fmt::print("{}\n", line);
  if (std::ranges::max(*ours, {}, &WheelRun::sinkage).sinkage >= request.wheel.radius)
    fmt::print(stderr,
               "dtcsim: warning: the wheel is in to its axle, where the model ends; lighten the load\n");
  return {};
}

}  // namespace dtc::cli::rig
