#pragma once

#include <dtc/environment.hpp>

#include "adapters/viewer/talk/reports.hpp"
#include "adapters/viewer/talk/requests.hpp"

// What the viewer does to its environment. All is for the core's thread.

namespace dtc::viewer {

/// A September afternoon that stands still, unless a store has brought a time or weather. It has the wind and
/// the snowfall of the snow's rules.
Status start_fine_day(Environment& environment, const Winter& winter);

Status change(Environment& environment, const SetTime& request);
Status change(Environment& environment, const UniformWeather& request);
Status change(Environment& environment, const Skip& request);
Status change(Environment& environment, const Release& request);
Status change(Environment& environment, const PutOut& request);

/// Reports the vehicles that pages drive, whose models are the standard ones.
Status raise_dust(Environment& environment, std::span<const Likeness> driven);

}  // namespace dtc::viewer
