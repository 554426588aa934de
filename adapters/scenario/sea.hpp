#pragma once

// Plays a scenario's sea.

#include <dtc/sea.hpp>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/sea_plan.hpp"

namespace dtc::scenario {

/// The actor that makes the sea and changes it. It acts after the weather's, whose wind raises the waves, and
/// before the explosions. All arguments outlive it.
std::unique_ptr<Actor> make_sea_changer(const SeaPlan& script, const Terrain& terrain, Sea& sea,
                                        Environment& environment);

}  // namespace dtc::scenario
