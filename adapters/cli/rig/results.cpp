#include "adapters/cli/rig/results.hpp"

#include <fmt/format.h>

#include <cmath>

#include "adapters/cli/output_folder.hpp"
#include "adapters/cli/text_outputs.hpp"
#include "services/base/text.hpp"

namespace dtc::cli::rig {
namespace {

std::string to_csv(const Table& table) {
  std::string text = fmt::format("{}\n", fmt::join(table.header, ","));
  for (const std::vector<double>& row : table.rows) {
    // Adding zero takes the sign off a negative zero.
    for (const double value : row) text += std::isfinite(value) ? fmt::format("{:.6g},", value + 0.0) : ",";
    text.back() = '\n';
  }
  return text;
}

}  // namespace

std::vector<Vec2> Table::points(std::size_t x, std::size_t y) const {
  std::vector<Vec2> result;
  result.reserve(rows.size());
  for (const std::vector<double>& row : rows) result.push_back({row.at(x), row.at(y)});
  return result;
}

Status save(const std::filesystem::path& folder, const std::vector<Figure>& figures) {
  OutputFolder out;
  if (Status status = out.open(folder); !status) return status;
  for (const Figure& figure : figures) {
    Status written = first_failure({write_text(out / (figure.name + ".csv"), to_csv(figure.table)),
                                    write_text(out / (figure.name + ".svg"), to_svg(figure.plot))});
    if (!written) return written;
  }
  if (Status status = out.publish(); !status) return status;
  for (const Figure& figure : figures)
    fmt::print(stderr, "Wrote {0}.csv and {0}.svg\n", (folder / figure.name).string());
  return {};
}

}  // namespace dtc::cli::rig
