#pragma once

#include <dtc/environment.hpp>

#include "services/environment/database.hpp"

namespace dtc::environment {

/// What a medium works from, at one moment.
struct Atmosphere {
  const Database& weather;
  const Sky& sky;
  double ground_level = 0;
  Vec2 drift;  ///< m that the clouds have moved with the wind. Replicas agree on it.
};

/// Haze or clouds, as a model has set them up. Any thread may ask it, and it does not change.
class Medium {
 public:
  virtual ~Medium() = default;
  /// The optical depth of a path with finite ends, which may have no length.
  virtual double depth(const Atmosphere& air, Band band, const Vec3& from, const Vec3& to) const = 0;
  /// Of clouds: g/m3.
  virtual double water(const Atmosphere& /*air*/, const Vec3& /*at*/) const { return 0; }
  /// Of haze.
  virtual HazeLook look(const Atmosphere& air, const Vec3& /*eye*/) const {
    return {.colour = air.sky.horizon};
  }
};

/// W/(m2 sr) of a black body in a band; nothing in the two short ones.
double heat_of(Band band, double kelvin);
/// W/(m2 sr) that an opaque path has in a band, seen along a unit vector: scattered light and its own heat.
double airlight(const Sky& sky, const Weather& weather, Band band, const Vec3& direction);

}  // namespace dtc::environment
