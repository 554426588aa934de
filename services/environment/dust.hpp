#pragma once

// How much dust the ground gives to a vehicle or an explosion.

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

struct Dustiness {
  double silt = 0;     ///< Per cent.
  double dryness = 0;  ///< From 0, where rain, wetness, frost or snow holds it all, to 1.
  double ground = no_height;
  Colour colour{};
};

/// Where the ground is a void or pending, there is no dust.
Status read_dustiness(const Outdoors& outdoors, std::span<const Vec2> at, std::span<Dustiness> found);

/// kg for each metre driven.
double dust_raised(const EntityReport& vehicle, const Dustiness& ground);

/// The dust, the smoke and the flash of an explosion, without ids, and with their starts counted from it.
std::vector<Effect> effects_of(const Burst& burst, const Dustiness& ground);

}  // namespace dtc::environment
