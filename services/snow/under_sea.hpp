#pragma once

#include <dtc/snow.hpp>

#include "services/base/tide.hpp"
#include "services/ground/base_surface.hpp"

namespace dtc {

/// Takes the snow from the sea's bed, or lays it on the sea's ice. Ice that the rules have made stays.
Status flood(const Tide& tide, const BaseSurface& base, std::span<const Vec2> at,
             std::span<SnowLayer> layers);

}  // namespace dtc
