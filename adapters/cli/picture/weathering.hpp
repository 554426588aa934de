#pragma once

// How wet and frozen ground look.

#include <vector>

#include <dtc/core.hpp>

#include "adapters/cli/picture/materials.hpp"
#include "adapters/cli/picture/plan_grid.hpp"

namespace dtc::cli {

/// The ground's condition over an area, on a coarse grid.
class Conditions {
 public:
  /// Dry and thawed.
  Conditions() = default;
  /// Under the sea it takes the land's mean, or the bed's wetness would spread far up the beach.
  static Result<Conditions> read(const Core& core, const Box2& area, double sea_level);

  Condition at(Vec2 place) const;

 private:
  PlanGrid grid_;
  std::vector<Condition> values_;
};

/// Darker when wet, and hoary when frozen.
Look weathered(Look ground, const Spot& spot, const Condition& condition);
/// The share of the spot that water or ice covers: hollows fill as the soil nears saturation.
double puddled(const Spot& spot, const Wear& wear, const Condition& condition);

}  // namespace dtc::cli
