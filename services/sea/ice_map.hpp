#pragma once

#include "services/sea/shoal.hpp"
#include "services/sea/soundings.hpp"

namespace dtc::sea {

class IceMap {
 public:
  /// From the m of ice at each sounding.
  IceMap(const Soundings& grid, std::span<const double> ice);

  /// The share of the waves' height that is left: zero on the ice, and all of it three soundings away.
  Graded openness(Vec2 at) const;

 private:
  Soundings grid_;
  std::vector<float> clearances_;  // To the nearest ice, in spacings.
};

}  // namespace dtc::sea
