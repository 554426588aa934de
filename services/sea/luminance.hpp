#pragma once

#include <dtc/sea_surface.hpp>

namespace dtc::sea {

/// cd/m2 from the water toward an eye, which is on the given side of the surface.
std::array<float, 3> luminance_of(const SeaLight& light, const WaterSample& water, const Vec3& eye,
                                  bool is_under_water);

}  // namespace dtc::sea
