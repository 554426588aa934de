#pragma once

// Plays a scenario's weather, smoke and flares.

#include <dtc/environment.hpp>

#include "adapters/scenario/actor.hpp"
#include "adapters/scenario/terrain.hpp"

namespace dtc::scenario {

/// An environment over a core, with the terrain's `geo_origin` and the scenario's settings and models. It
/// sends nothing, and serves for a scenario without weather too.
Result<Environment> open_environment(const Scenario& scenario, const Terrain& terrain, const Core& core);

/// The actors that set the time and the weather, and let off the smoke and the flares, which are one peer's.
/// They act before the core's update, and the environment's follows that. All arguments outlive them.
Result<std::vector<std::unique_ptr<Actor>>> make_weather_actors(const Scenario& scenario,
                                                                const Terrain& terrain,
                                                                Environment& environment,
                                                                std::size_t peer = 0);

/// A warning for each thing in the plan that no active model will act on.
std::vector<std::string> unmodelled(const EnvironmentPlan& script, const Environment& environment);

/// Adds an agent that draws nothing. Clouds are made only round the agents' eyes, and a picture's comes too
/// late.
Status post_lookout(Environment& environment, Vec2 at);

/// Tells the environment of a vehicle, for its dust. `id` is the same in every frame, and on all replicas.
Status raise_dust(Environment& environment, std::uint64_t id, const Journey& journey);

}  // namespace dtc::scenario
