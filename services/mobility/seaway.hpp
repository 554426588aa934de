#pragma once

#include "services/mobility/passage.hpp"

namespace dtc::mobility {

/// m of sea over the ground as it is now: infinite over a void, and zero on land or without a sea.
Result<std::vector<double>> sea_depths(const Landscape& land, std::span<const Vec2> places);

/// Closes the passages on which the sea is deeper than a vehicle or a walker fords, and slows the others in
/// it.
Status assess_fords(const Landscape& land, const Mover& mover, std::span<const Station> stations,
                    std::span<Passage> passages);

}  // namespace dtc::mobility
