#pragma once

#include <algorithm>
#include <cmath>

#include <dtc/view.hpp>

#include "services/ground/column.hpp"

namespace dtc {

/// What shows at the top of a column.
inline Surface surface_of(const Column& column, const SoilTable& soils) {
  constexpr double bare_depth = 0.03;  // m. Soil that has moved this far shows no more of its old surface.
  const Post& post = column.post();
  const double moved =
      std::max({std::abs(post.height), column.loose_height(), post.compaction}) * height_unit;
  // In sixteenths, so that a trifle does not modify a triangle.
  const auto sixteenths = static_cast<int>(std::min(moved / bare_depth, 1.0) * 16);
  const SoilId soil = column.soil();
  return {soil, soils[soil].material, static_cast<float>(sixteenths) / 16};
}

}  // namespace dtc
