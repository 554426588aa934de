#pragma once

namespace dtc {

/// Standard gravity, in m/s2. Peers derive their waves and their slumping from it, so it is the same
/// everywhere.
inline constexpr double gravity = 9.80665;

}  // namespace dtc
