#pragma once

// Gaussian puffs, each with its image in the ground: what is at a place, and how to draw it.

#include <span>

#include <dtc/environment_agent.hpp>

namespace dtc::environment {

/// Names the first value that is out of range.
Status validate(const Phenomenon& phenomenon);

/// m from the centre down to its image's.
double depth_of_image(const Puff& puff);
/// kg/m3
double concentration(std::span<const Puff> puffs, const Vec3& at);

/// Adds the billows that draw a phenomenon's puffs.
void add_billows(const Phenomenon& phenomenon, std::vector<Sprite>& sprites);

}  // namespace dtc::environment
