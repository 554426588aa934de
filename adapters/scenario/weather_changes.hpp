#pragma once

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/environment_plan.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario {

/// The actor that sets the time of day and the weather. It opens the feeds at once, so that a faulty one is
/// refused before the play. All arguments outlive it.
Result<std::unique_ptr<Actor>> make_weather_changer(const EnvironmentPlan& plan, const Terrain& terrain,
                                                    Environment& environment);

}  // namespace dtc::scenario
