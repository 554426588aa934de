#pragma once

#include "services/sea/shoal.hpp"
#include "services/sea/soundings.hpp"

namespace dtc::sea {

/// The bed of a coast, read once. It does not change.
class BedChart {
 public:
  /// The coast must be valid, and have a spacing.
  static Result<BedChart> take(const Coast& coast, const ReadPlaces& bed);

  const Coast& coast() const { return coast_; }
  bool covers(Vec2 at) const;
  /// The bed's z, or NaN over a void. Outside the coast it is the nearest.
  double at(Vec2 place) const;
  /// The greatest depth on the border, or else within it. It is infinite over a void, or if all is dry.
  double open_depth(double level) const;
  /// Whether the bed is still as it was, by a few of its soundings.
  Result<bool> match(const ReadPlaces& bed) const;

 private:
  explicit BedChart(const Coast& coast) : coast_(coast), grid_(coast), heights_(grid_.size()) {}

  Coast coast_;
  Soundings grid_;
  std::vector<double> heights_;
};

}  // namespace dtc::sea
