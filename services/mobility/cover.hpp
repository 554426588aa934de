#pragma once

#include "services/mobility/passage.hpp"

namespace dtc::mobility {

/// Puts stations on the roads and in the doorways of a box, and closes or slows the passages that its other
/// features are in the way of.
void assess_cover(const Landscape& land, const Mover& mover, const Box2& box, std::span<Station> stations,
                  std::span<Passage> passages, bool nodes);

}  // namespace dtc::mobility
