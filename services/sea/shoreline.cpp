#include "services/sea/shoreline.hpp"

#include "services/base/curves.hpp"

namespace dtc::sea {
namespace {

// In spacings.
constexpr float no_land = 1e6;
constexpr double shortest_step = 0.25;

/// Spacings that are sure to be clear by more than one. A chamfer distance may be 8 % too long, and outside
/// the coast a clearance is a sum of two sides.
double sure_of(double clearance) {
  return 0.65 * clearance - 2;
}

}  // namespace

Shoreline::Shoreline(const BedChart& bed, double level) : grid_(bed.coast()), clearances_(grid_.size()) {
  for (std::size_t i = 0; i < clearances_.size(); ++i)
    clearances_[i] = bed.at(grid_.place(i)) >= level ? 0 : no_land;
  grid_.spread_distances(clearances_);
}

double Shoreline::clearance(Vec2 at) const {
  const Box2 area = grid_.area();
  const Vec2 within{std::clamp(at.x, area.min.x, area.max.x), std::clamp(at.y, area.min.y, area.max.y)};
  return grid_.between(clearances_, within) + length(at - within) / grid_.spacing;
}

bool Shoreline::is_clear(Vec2 centre, double radius) const {
  return sure_of(clearance(centre)) * grid_.spacing > radius;
}

double Shoreline::passing(Vec2 from, Vec2 to) const {
  // A spit that runs from corner to corner leaves a clearance of a half between its soundings.
  constexpr double closed = 0.55;
  constexpr double open = 0.95;
  const double way = length(to - from) / grid_.spacing;
  double least = clearance(from);
  for (double gone = 0; gone < way && least > closed;) {
    const double here = clearance(to + (from - to) * (gone / way));
    least = std::min(least, here);
    // Whole steps, so that the result does not jump with their number.
    gone += shortest_step * std::max(std::floor(sure_of(here) / shortest_step), 1.0);
  }
  return smoothstep((least - closed) / (open - closed));
}

}  // namespace dtc::sea
