#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/cli/rig/bin.hpp"
#include "adapters/cli/rig/results.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

constexpr double speed = 0.5;       // m/s
constexpr double first_cut = 0.01;  // m: before any spoil to speak of lies on the ground.
constexpr double stride = 0.02;     // m
constexpr int most_rows = 1000;

enum Column : std::uint8_t { distance_column, draught_column, vertical_column, pile_column, cutting_column };

Result<Table> push(const Soil& soil, const BladeRequest& request) {
  const Blade& blade = request.blade;
  Result<Bin> bin = Bin::create(soil, blade, {blade.height, blade.width}, Coupling::by_pose);
  if (!bin) return bin.error();
  const Status set = bin->core().set_command(SoilResponse(
      [&](const SoilContact&, SoilStrength& strength) { strength.surcharge = request.surcharge; }));
  if (!set) return set.error();

  Table table{{"distance_m", "draught_n", "vertical_n", "pile_kg", "resistance_n"}};
  const int steps = static_cast<int>(std::ceil((request.distance - first_cut) / stride));
  const int steps_per_row = 1 + steps / most_rows;
  Pose pose{.position = {0, 0, -request.depth}, .velocity = {speed, 0, 0}};
  if (const Result<Reaction> placed = bin->move(pose, 0); !placed) return placed.error();
  for (int i = 0; i <= steps; ++i) {
    const double before = pose.position.x;
    pose.position.x = first_cut + (request.distance - first_cut) * i / steps;
    const Result<Reaction> reaction = bin->move(pose, (pose.position.x - before) / speed);
    if (!reaction) return reaction.error();
    if (i % steps_per_row != 0 && i != steps) continue;
    table.rows.push_back(
        {pose.position.x, -reaction->force.x, reaction->force.z, reaction->carried, reaction->resistance});
  }
  return table;
}

}  // namespace

Status blade(const BladeRequest& request) {
  const Blade& blade = request.blade;
  Status valid = first_failure({check_range("--width", blade.width, 0.1, largest_tool),
                                check_range("--height", blade.height, 0.1, 3),
                                check_range("--depth", request.depth, 0.005, blade.height),
                                check_range("--surcharge", request.surcharge, 0, 1e6),
                                check_range("--distance", request.distance, 0.05, 100)});
  if (!valid) return valid;
  const Result<Soil> soil = choose_soil(request.setup);
  if (!soil) return soil.status();
  const Result<Table> table = push(*soil, request);
  if (!table) return table.status();

  const Axis distance{"Distance", "m"};
  const Plot plot{
      "A blade in " + soil->name,
      fmt::format("{:g} m wide, {:g} m high and {:g} m deep; rake {:g}°, friction {:g}°, surcharge {:g} Pa",
                  blade.width, blade.height, request.depth, blade.rake, blade.friction, request.surcharge),
      {{distance,
        {"Force", "N"},
        {{"Draught", Mark::line, 0, table->points(distance_column, draught_column)},
         {"Vertical force, upward", Mark::line, 1, table->points(distance_column, vertical_column)}}},
       {distance, {"Pile", "kg"}, {{"Pile", Mark::line, 2, table->points(distance_column, pile_column)}}}}};
  if (Status status = save(request.setup.out, {{"blade", *table, plot}}); !status) return status;
  const std::vector<double>& last = table->rows.back();
  fmt::print("first draught   {:.1f} N, before spoil builds up\nlast draught    {:.1f} N at {:g} m\n",
             table->rows.front()[cutting_column], last[draught_column], request.distance);
  fmt::print("vertical force  {:.1f} N\npile            {:.1f} kg\n", last[vertical_column],
             last[pile_column]);
  return {};
}

}  // namespace dtc::cli::rig
