#pragma once

// The ground as a thermal sight sees it.

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

/// The places must be valid, and as many as the samples. Any thread.
Status read_thermal(const Outdoors& outdoors, std::span<const Vec2> at, std::span<ThermalSample> samples);

}  // namespace dtc::environment
