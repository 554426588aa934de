#pragma once

// What wakes and ripples have in common.

#include <dtc/sea_surface.hpp>

#include "services/base/curves.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::sea {

/// The share of a wave that samples so far apart can show.
inline double resolved(double wavenumber, double spacing) {
  return spacing > 0 ? smoothstep(std::numbers::pi / (wavenumber * spacing) - 1) : 1;
}

/// What is added to the surface at one place.
struct Ruffle {
  double height = 0;
  Vec2 slope;
  Vec3 velocity;
  double foam = 0;

  void add_to(WaterSample& sample) const {
    sample.position.z += height;
    sample.normal = normalized(sample.normal - with_z(slope, 0) * sample.normal.z);
    sample.velocity = sample.velocity + velocity;
    sample.foam += (1 - sample.foam) * std::min(foam, 1.0);
  }
};

}  // namespace dtc::sea
