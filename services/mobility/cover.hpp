#pragma once

#include "services/mobility/footprint.hpp"
#include "services/mobility/passage.hpp"

namespace dtc::mobility {

class Wintering;

/// With this margin, the nodes of even the narrowest line are joined by their sides.
double joining_margin(const Landscape& land, const Footprint& line);
/// Gives a station the heading of a line, and the nearest lane in which the mover is all on that.
void keep_within(const Footprint& line, const Mover& mover, Station& station);

/// The share of its speed that a mover keeps in so many m of water.
double wading_ease(double depth);

/// Puts stations on the roads among some features of a box, and nodes in their doorways.
void place_stations(const Landscape& land, const Mover& mover, const Box2& box,
                    std::span<const Feature* const> features, std::span<Station> stations, bool nodes);
/// Closes or slows the passages that the other features are in the way of. There is no `winter` in summer.
Status assess_cover(const Landscape& land, const Mover& mover, const Box2& box,
                    std::span<const Feature* const> features, std::span<Station> stations,
                    std::span<Passage> passages, const Wintering* winter);

}  // namespace dtc::mobility
