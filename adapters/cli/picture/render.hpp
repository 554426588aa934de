#pragma once

#include "adapters/cli/picture/lighting.hpp"
#include "adapters/cli/picture/markings.hpp"
#include "adapters/cli/picture/picture.hpp"
#include "adapters/cli/picture/sea_layer.hpp"
#include "adapters/cli/picture/sprites.hpp"

namespace dtc::cli {

/// All that a picture is drawn from.
struct Stage {
  const Model& model;
  const Camera& camera;
  const Illumination& illumination;
  const Lighting& lighting;
  const Sprites& sprites;
  const SupplyProfiles& profiles;  ///< Stands in for the texture of the IG's own triangles.
  const Markings& markings;
  const Core* snowy;  ///< Null in summer.
  const SeaLayer& sea;
  double gain;
};

/// Finds the facets that each pixel sees, and shades them.
Result<Picture> render(const Stage& stage);

}  // namespace dtc::cli
