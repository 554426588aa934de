#pragma once

#include "services/mobility/passage.hpp"

namespace dtc::mobility {

/// Closes the passages on which a boat has too little water, or meets a frozen sea or a road that is no
/// bridge.
Status assess_waterways(const Landscape& land, const Mover& boat, const Box2& box,
                        std::span<Station> stations, std::span<Passage> passages);

}  // namespace dtc::mobility
