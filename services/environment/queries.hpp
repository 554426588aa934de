#pragma once

// What is in the air. Any thread may ask, and takes the locks here.

#include "services/environment/outdoors.hpp"

namespace dtc::environment {

Status query_transmittance(const Outdoors& outdoors, Band band, std::span<const AirPath> paths,
                           std::span<Transmission> results);
Status query_air(const Outdoors& outdoors, std::span<const Vec3> at, std::span<AirSample> samples);
Status query_thermal(const Outdoors& outdoors, std::span<const Vec2> at, std::span<ThermalSample> samples);

}  // namespace dtc::environment
