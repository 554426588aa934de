#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::cli::rig {

enum class Mark : std::uint8_t { line, dashes, dots };

struct Series {
  std::string label;  ///< For the legend, which shows each label once.
  Mark mark = Mark::line;
  std::size_t colour = 0;
  std::vector<Vec2> points;  ///< Those that are not finite are left out.
};

struct Axis {
  std::string quantity;
  std::string unit;  ///< Of the points. Small lengths are shown in mm, and large forces in kN or kPa.
};

struct Panel {
  Axis x;
  Axis y;
  std::vector<Series> series;
};

struct Plot {
  std::string title;
  std::string subtitle;
  std::vector<Panel> panels;  ///< Side by side.
};

std::string to_svg(const Plot& plot);

}  // namespace dtc::cli::rig
