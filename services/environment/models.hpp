#pragma once

// The built-in models. Each is made as a host's own would be, and keeps a reference to the outdoors.

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

class Almanac;
class RainGauge;

EnvironmentModel uniform_weather_model(Outdoors& outdoors);
EnvironmentModel observed_weather_model(Outdoors& outdoors);
EnvironmentModel gridded_weather_model(Outdoors& outdoors);
EnvironmentModel illumination_model(Outdoors& outdoors);
EnvironmentModel beer_haze_model(Outdoors& outdoors);
EnvironmentModel band_haze_model(Outdoors& outdoors);
EnvironmentModel clouds_model(Outdoors& outdoors);
EnvironmentModel obscurants_model(Outdoors& outdoors);
EnvironmentModel terrain_obscurants_model(Outdoors& outdoors);
EnvironmentModel flares_model(Outdoors& outdoors);
EnvironmentModel vehicle_dust_model(Outdoors& outdoors);
EnvironmentModel ground_weather_model(Outdoors& outdoors, Almanac& almanac, RainGauge& gauge);

/// A handler that calls a member of a model's state, which takes the event, and returns a `Status` or
/// nothing.
template <class State, class Method>
EventHandler on(ModelEventKind kind, const std::shared_ptr<State>& state, Method method) {
  return {kind, HandleEvent(
                    [state, method](const ModelEvent& event) { return std::invoke(method, *state, event); })};
}

}  // namespace dtc::environment
