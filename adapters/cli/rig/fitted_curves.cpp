#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adapters/cli/rig/fits.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli::rig {

Fit fitted_curves(Figure figure, const std::string& label_unit, double label_scale) {
  constexpr std::size_t most_curves = 6;
  std::ranges::sort(figure.table.rows);
  std::map<double, Table> tests;
  double errors = 0;
  double stresses = 0;
  for (const std::vector<double>& row : figure.table.rows) {
    tests[row[0]].rows.push_back(row);
    errors += square(row[3] - row[2]);
    stresses += square(row[2]);
  }
  std::vector<Series>& series = figure.plot.panels.at(0).series;
  if (tests.size() > most_curves || tests.size() == figure.table.rows.size()) {
    series = {{"Measured", Mark::dots, 1, figure.table.points(1, 2)},
              {"Fitted", Mark::dots, 0, figure.table.points(1, 3)}};
  } else {
    for (const auto& [value, test] : tests) {
      const std::size_t colour = series.size() / 2;
      const std::string label = fmt::format("{:.4g} {}", value * label_scale, label_unit);
      series.push_back({label, Mark::dots, colour, test.points(1, 2)});
      series.push_back({"", Mark::line, colour, test.points(1, 3)});
    }
  }
  const std::size_t count = figure.table.rows.size();
  figure.plot.subtitle = fmt::format("RMS residual {:.3g} kPa, or {:.1f} %, over {} readings",
                                     std::sqrt(errors / static_cast<double>(count)) / 1000,
                                     100 * std::sqrt(errors / stresses), count);
  return {.notes = {figure.plot.subtitle}, .figure = figure};
}

}  // namespace dtc::cli::rig
