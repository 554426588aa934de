#pragma once

// How surfaces look, as pure functions. A colour is a Vec3 of linear red, green and blue.

#include <dtc/snow.hpp>
#include <dtc/soil.hpp>

#include "adapters/scenario/noise.hpp"
#include "adapters/scenario/vehicle_model.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::cli {

inline Vec3 mix(const Vec3& from, const Vec3& to, double share) {
  return from + (to - from) * share;
}

inline Vec3 filtered(const Vec3& light, const Vec3& filter) {
  return {light.x * filter.x, light.y * filter.y, light.z * filter.z};
}

Vec3 linear(const scenario::Colour& colour);

/// What one pixel sees of a surface.
struct Spot {
  Vec3 place;
  Vec3 normal;       ///< A unit vector, smooth across facets.
  double width = 0;  ///< m. Finer detail is left out, since it would flicker.
};

/// How the ground at a spot differs from the terrain.
struct Wear {
  double change = 0;  ///< m
  double disturbance = 0;
  Vec2 tilt;  ///< The slope of `change`.
};

struct Look {
  Vec3 colour;
  Vec3 normal;
  double openness = 1;  ///< The share of the sky that it sees.
};

/// Noise with features `size` metres across, which fades as they shrink to a pixel.
scenario::Noise grain(Vec2 at, double size, double pixel);

/// `turned_up` is the soil that shows where the ground is disturbed.
Look ground_look(const Spot& spot, const Soil& topsoil, const Soil& turned_up, const Wear& wear,
                 Season season);
Look foliage_look(const Spot& spot, const Vec3& colour);
/// The unit normal of rippled water.
Vec3 water_normal(Vec2 at, double width);
/// The light from a unit direction, on a fine day.
Vec3 fine_sky(const Vec3& direction);

}  // namespace dtc::cli
