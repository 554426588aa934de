#pragma once

#include "services/environment/condition_map.hpp"
#include "services/environment/outdoors.hpp"

namespace dtc::environment {

/// What has fallen on each cell of level 0, and at the origin, since it was last emptied. So a shower counts
/// for as long as it lasted, wherever the ground's steps fall. Ages are the calendar's.
class RainGauge {
 public:
  explicit RainGauge(const Outdoors& outdoors);

  const CellLayout& layout() const { return layout_; }
  /// The present weather has held since it was last read. Call it before the weather changes.
  void read(double age);
  void empty(double age) { emptied_ = read_ = age; }

  /// The present weather, with the mean rain and snowfall.
  Weather in_cell(std::size_t index) const;
  Weather at_origin() const { return in_cell(layout_.count()); }

 private:
  struct Mean {
    double rain = 0;  // mm/h
    double snowfall = 0;
  };

  const Weather& present(std::size_t index) const;

  const Outdoors& outdoors_;
  CellLayout layout_;
  std::vector<Mean> means_;  // The last is the origin's.
  double emptied_ = 0;
  double read_ = 0;
};

}  // namespace dtc::environment
