#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adapters/cli/rig/wheel_run.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli::rig {
namespace {

struct Output {
  double WheelRun::* value;
  const char* column;
  const char* quantity;
  const char* unit;
};

constexpr std::array outputs{Output{&WheelRun::sinkage, "sinkage_m", "Sinkage", "m"},
                             Output{&WheelRun::pull, "pull_n", "Drawbar pull", "N"},
                             Output{&WheelRun::torque, "torque_nm", "Torque", "N m"}};

std::string describe(const Wheel& wheel, std::span<const WheelRun> runs) {
  const auto [lightest, heaviest] = std::ranges::minmax(runs, {}, &WheelRun::load);
  std::string text =
      fmt::format("Radius {:g} m, width {:g} m, load {:g}", wheel.radius, wheel.width, lightest.load);
  text += heaviest.load > lightest.load ? fmt::format(" to {:g} N", heaviest.load) : " N";
  if (wheel.grouser_height > 0) text += fmt::format(", grousers {:g} mm", wheel.grouser_height * 1000);
  if (wheel.tyre_stiffness > 0) text += fmt::format(", tyre {:g} kN/m", wheel.tyre_stiffness / 1000);
  return text;
}

/// NaN if nothing was measured on that side of zero slip.
double rms_error(std::span<const WheelRun> ours, std::span<const WheelRun> measured, double WheelRun::* value,
                 bool skid) {
  double sum = 0;
  int count = 0;
  for (std::size_t i = 0; i < measured.size(); ++i) {
    if ((measured[i].slip < 0) != skid || std::isnan(measured[i].*value)) continue;
    sum += square(ours[i].*value - measured[i].*value);
    ++count;
  }
  return count > 0 ? std::sqrt(sum / count) : NAN;
}

}  // namespace

Figure wheel_figure(const Soil& soil, const Wheel& wheel, std::span<const WheelRun> ours,
                    std::span<const WheelRun> measured) {
  Figure figure{"wheel", {{"slip", "load_n"}}, {"A wheel on " + soil.name, describe(wheel, ours)}};
  Table& table = figure.table;
  for (const WheelRun& run : ours) table.rows.push_back({run.slip, run.load});
  const auto add_column = [&](std::string name, std::span<const WheelRun> runs, const Output& output) {
    table.header.push_back(std::move(name));
    for (std::size_t i = 0; i < runs.size(); ++i) table.rows[i].push_back(runs[i].*output.value);
    return table.points(0, table.header.size() - 1);
  };
  for (const Output& output : outputs) {
    Panel panel{{"Slip"}, {output.quantity, output.unit}};
    panel.series.push_back({"DTC", Mark::line, 0, add_column(output.column, ours, output)});
    if (std::ranges::any_of(measured, [&](const WheelRun& run) { return !std::isnan(run.*output.value); })) {
      panel.series.push_back({"Measured", Mark::dots, 1,
                              add_column(std::string("measured_") + output.column, measured, output)});
    }
    figure.plot.panels.push_back(panel);
  }
  return figure;
}

std::vector<std::string> wheel_errors(std::span<const WheelRun> ours, std::span<const WheelRun> measured) {
  std::vector<std::string> lines;
  for (const bool skid : {false, true}) {
    std::vector<std::string> parts;
    const auto add = [&](const char* name, double WheelRun::* value, double scale, const char* unit) {
      const double error = rms_error(ours, measured, value, skid);
      if (!std::isnan(error)) parts.push_back(fmt::format("{} {:.2f} {}", name, error * scale, unit));
    };
    add("sinkage", &WheelRun::sinkage, 1000, "mm");
    add("pull", &WheelRun::pull, 1, "N");
    add("torque", &WheelRun::torque, 1, "N m");
    if (!parts.empty())
      lines.push_back(fmt::format("RMS error {}: {}", skid ? "in skid" : "driving", fmt::join(parts, ", ")));
  }
  return lines;
}

}  // namespace dtc::cli::rig
