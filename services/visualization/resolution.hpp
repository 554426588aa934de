#pragma once

namespace dtc {

/// No vertex comes closer than this, in m, to another one or to an outline that it is not on.
inline constexpr double resolution = 5e-5;
/// Places this close, in m, differ by rounding alone, up to 100,000 km from the origin.
inline constexpr double rounding = 1e-7;

}  // namespace dtc
