#pragma once

#include <optional>

#include <dtc/environment.hpp>
#include <dtc/sea_state.hpp>
#include <dtc/sea_surface.hpp>

#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// What someone who stands at a place finds of the environment.
struct Observation {
  Sky sky;
  Weather weather;
  double wind_speed = 0;               ///< m/s
  double wind_from = 0;                ///< Degrees clockwise from true north.
  std::optional<Condition> condition;  ///< If there is ground.
  AirSample air;
  ThermalSample thermal;
  Bands transmittance{};
  SeaSummary sea;     ///< Its bearing is from true north.
  WaterSample water;  ///< If there is a sea.

  /// lux on a level surface.
  double illuminance() const { return sky.illuminance + air.local_light; }
};

/// The transmittance is along a level path that goes so far from the place. There must be an environment.
Result<Observation> observe(const scenario::Exercise& exercise, Vec2 at, Vec2 path = {});

}  // namespace dtc::cli
