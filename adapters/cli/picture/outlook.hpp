#pragma once

#include <vector>

#include <dtc/environment.hpp>

#include "adapters/cli/picture/camera.hpp"

namespace dtc::cli {

/// What an agent of the environment gives a camera to draw.
struct Outlook {
  Sky sky;
  HazeLook haze;
  Weather weather;
  double ground_level = 0;
  std::vector<LocalLight> lights;
  std::vector<Sprite> sprites;  ///< From back to front.
};

/// Adds an agent, as an IG does, takes one frame from it, and removes it.
Result<Outlook> look_out(Environment& environment, const Camera& camera);

}  // namespace dtc::cli
