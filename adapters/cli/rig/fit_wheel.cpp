#include <algorithm>

#include "adapters/cli/rig/fits.hpp"
#include "adapters/cli/rig/least_squares.hpp"
#include "adapters/cli/rig/soil_keys.hpp"
#include "adapters/cli/rig/wheel_run.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

/// Sinkage counts as a share of the radius, pull of the load, and torque of their product.
std::vector<double> differences(const Wheel& wheel, std::span<const WheelRun> ours,
                                std::span<const WheelRun> measured) {
  std::vector<double> errors;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const WheelRun& run = measured[i];
    for (const double error :
         {(ours[i].sinkage - run.sinkage) / wheel.radius, (ours[i].pull - run.pull) / run.load,
          (ours[i].torque - run.torque) / (run.load * wheel.radius)}) {
      if (!std::isnan(error)) errors.push_back(error);
    }
  }
  return errors;
}

}  // namespace

Result<Fit> fit_wheel(const std::filesystem::path& path, const Wheel& wheel,
                      const std::vector<std::string>& keys, Soil& soil) {
  if (const Status valid = check_wheel(wheel); !valid) return valid.error();
  const Result<std::vector<WheelRun>> measured = read_wheel_runs(path, std::nullopt);
  if (!measured) return measured.error();

  std::vector<SoilKey> varied;
  std::vector<Unknown> unknowns;
  for (const SoilKey& key : soil_keys) {
    if (std::ranges::count(keys, key.name) == 0) continue;
    const auto scaled = [&](double value) { return std::asinh(value / key.typical); };
    varied.push_back(key);
    unknowns.push_back({scaled(soil.*key.value), scaled(key.low), scaled(key.high)});
  }
  if (differences(wheel, *measured, *measured).size() <= varied.size()) {
    return fail(ErrorCode::bad_file,
                {path.string(), ": a fit of ", varied.size(), " values needs more measurements than that"});
  }
  const auto take = [&](const std::vector<double>& values) {
    for (std::size_t i = 0; i < varied.size(); ++i) {
      const SoilKey& key = varied[i];
      soil.*key.value = std::clamp(std::sinh(values[i]) * key.typical, key.low, key.high);
    }
  };
  const auto residuals = [&](const std::vector<double>& values) -> Result<std::vector<double>> {
    take(values);
    const Result<std::vector<WheelRun>> ours = drive(soil, wheel, *measured);
    if (!ours) return ours.error();
    return differences(wheel, *ours, *measured);
  };
  const Result<std::vector<double>> best = least_squares(unknowns, residuals, 0.01);
  if (!best) return best.error();
  take(*best);

  const Result<std::vector<WheelRun>> ours = drive(soil, wheel, *measured);
  if (!ours) return ours.error();
  Fit fit{keys, wheel_errors(*ours, *measured), wheel_figure(soil, wheel, *ours, *measured)};
  fit.figure.name = "fit-wheel";
  return fit;
}

}  // namespace dtc::cli::rig
