#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/cli/rig/bin.hpp"
#include "adapters/cli/rig/results.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

constexpr int pressing_steps = 60;
constexpr int rebound_steps = 10;
constexpr double speed = 1e-3;  // m/s: so slow that damping adds nothing.

enum Column : std::uint8_t { sinkage_column, force_column, bekker_column };

/// Presses the plate in, and lifts it out.
Result<Table> press(const Soil& soil, const Foot& plate, double depth) {
  Result<Bin> bin = Bin::create(soil, plate, {plate.length, plate.width}, Coupling::by_pose);
  if (!bin) return bin.error();
  const double modulus = soil.kc / std::min(plate.width, plate.length) + soil.kphi;
  Table table{{"sinkage_m", "force_n", "bekker_n"}};
  double sinkage = 0;
  const auto move_to = [&](double next) {
    const Pose pose{.position = {0, 0, -next}, .velocity = {0, 0, std::copysign(speed, sinkage - next)}};
    Result<Reaction> reaction = bin->move(pose, std::max(std::abs(next - sinkage) / speed, 1e-3));
    const double bekker = plate.length * plate.width * modulus * std::pow(next, soil.n);
    if (reaction) table.rows.push_back({next, reaction->force.z, next >= sinkage ? bekker : NAN});
    sinkage = next;
    return reaction;
  };

  double rebound = depth;
  for (int i = 0; i <= pressing_steps; ++i) {
    // Closer steps at first, where the curve bends most.
    const Result<Reaction> reaction = move_to(depth * std::pow(static_cast<double>(i) / pressing_steps, 2));
    if (!reaction) return reaction.error();
    if (reaction->stiffness > 0) rebound = std::min(reaction->force.z / reaction->stiffness, depth);
  }
  for (int i = 1; i <= rebound_steps + 1; ++i) {
    const Result<Reaction> reaction = move_to(i > rebound_steps ? 0 : depth - rebound * i / rebound_steps);
    if (!reaction) return reaction.error();
    if (sinkage <= 0) break;
  }
  return table;
}

}  // namespace

Status plate(const PlateRequest& request) {
  const Foot plate{request.length.value_or(request.width), request.width};
  Status valid = first_failure({check_range("--width", plate.width, smallest_tool, largest_tool),
                                check_range("--length", plate.length, smallest_tool, largest_tool),
                                check_range("--depth", request.depth, 0.001, 1)});
  if (!valid) return valid;
  const Result<Soil> soil = choose_soil(request.setup);
  if (!soil) return soil.status();
  const Result<Table> table = press(*soil, plate, request.depth);
  if (!table) return table.status();

  const Plot plot{"A plate on " + soil->name,
                  fmt::format("{:g} by {:g} m, pressed in and lifted", plate.length, plate.width),
                  {{{"Sinkage", "m"},
                    {"Force", "N"},
                    {{"DTC", Mark::line, 0, table->points(sinkage_column, force_column)},
                     {"Bekker's formula", Mark::dashes, 1, table->points(sinkage_column, bekker_column)}}}}};
  if (Status status = save(request.setup.out, {{"plate", *table, plot}}); !status) return status;
  const std::vector<double>& deepest = table->rows.at(pressing_steps);
  fmt::print("force       {:.1f} N at {:g} mm\nBekker      {:.1f} N\ndifference  {:.2f} %\n",
             deepest[force_column], request.depth * 1000, deepest[bekker_column],
             100 * std::abs(deepest[force_column] / deepest[bekker_column] - 1));
  if (soil->hard)
    fmt::print(stderr, "dtcsim: warning: {} is hard, so it deflects but does not yield\n", soil->name);
  return {};
}

}  // namespace dtc::cli::rig
