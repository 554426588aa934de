#pragma once

#include <dtc/weather.hpp>

namespace dtc::environment {

/// The share of the sunlight above the atmosphere that reaches level ground, direct and scattered, by
/// Shapiro's three layers. `sine` is of the sun's elevation, and `fog` from 0 to 1 replaces clear low air.
double flux_through_layers(const Weather& weather, double fog, double sine);

}  // namespace dtc::environment
