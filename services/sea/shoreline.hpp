#pragma once

#include "services/sea/bed_chart.hpp"

namespace dtc::sea {

/// Where the land of a coast is, at one level of the sea. It does not change.
class Shoreline {
 public:
  Shoreline(const BedChart& bed, double level);

  /// Whether no land bears on any line within a disc.
  bool is_clear(Vec2 centre, double radius) const;
  /// The share of a wave's height that gets from one place straight to another: none across land.
  double passing(Vec2 from, Vec2 to) const;

 private:
  /// Spacings to the nearest dry sounding. Outside the coast it is that of the border, and the way to there.
  double clearance(Vec2 at) const;

  Soundings grid_;
  std::vector<float> clearances_;
};

}  // namespace dtc::sea
