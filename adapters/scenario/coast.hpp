#pragma once

// A built-in terrain for a sea whose level is zero. (0, 0) is at the top of a beach that faces south, in a
// bay. A rocky headland closes the bay to the east, an islet lies off it, and meadows and hills lie behind.
// The bed falls to 32 m all round.

#include <span>

#include <dtc/ground.hpp>

namespace dtc::scenario::coast {

inline constexpr double side = 1600;  ///< m

double height(Vec2 at);

/// It takes places from `origin`.
Result<SupplyProfiles> profiles(Vec2 origin, std::span<const Soil> soils);

}  // namespace dtc::scenario::coast
