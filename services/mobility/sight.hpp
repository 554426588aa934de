#pragma once

#include "services/mobility/landscape.hpp"

namespace dtc::mobility {

/// The lines must be valid. The ground is read for many at a time, in at most four calls.
Status look(Landscape& land, std::span<const SightLine> lines, std::span<Sighting> sightings);

}  // namespace dtc::mobility
