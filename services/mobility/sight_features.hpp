#pragma once

#include "services/mobility/footprint.hpp"
#include "services/mobility/landscape.hpp"

namespace dtc::mobility {

/// A part of a line, short enough for the ground to be straight under it, along which a feature fills the
/// heights from `low` to `high`. A wall has no length, and a roof no thickness.
struct Screen {
  double start = 0;  ///< As shares of the line.
  double end = 0;
  double low = 0;
  double high = 0;
  double extinction = infinity;
  FeatureId feature = 0;
};

/// The screens along a line in plan, whose ends may be one.
Result<std::vector<Screen>> screens_along(Landscape& land, const Segment& line);

}  // namespace dtc::mobility
