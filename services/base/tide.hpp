#pragma once

#include <cmath>
#include <span>

namespace dtc {

/// What every core knows of the sea, which covers all voids and all ground below its level.
struct Tide {
  double level = 0;  ///< The mean z of the surface.
  bool frozen = false;

  /// Raises heights to the level. While the ground is pending, a void may not be one, and stays.
  void cover(std::span<double> heights, bool is_pending) const {
    for (double& height : heights) {
      if (height < level || (std::isnan(height) && !is_pending)) height = level;
    }
  }
  friend bool operator==(const Tide&, const Tide&) = default;
};

}  // namespace dtc
