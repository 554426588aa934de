#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <dtc/result.hpp>

#include "adapters/cli/rig/plot.hpp"

namespace dtc::cli::rig {

/// Rows of numbers, in which one that is not finite is a gap.
struct Table {
  std::vector<std::string> header;
  std::vector<std::vector<double>> rows;

  /// One column against another, by their places.
  std::vector<Vec2> points(std::size_t x, std::size_t y) const;
};

/// A table and its plot, for NAME.csv and NAME.svg.
struct Figure {
  std::string name;
  Table table;
  Plot plot;
};

/// Writes all of the files, or none.
Status save(const std::filesystem::path& folder, const std::vector<Figure>& figures);

}  // namespace dtc::cli::rig
