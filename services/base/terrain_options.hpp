#pragma once

#include "services/base/text.hpp"

namespace dtc {

/// Checks what the options of all terrain files have: an origin and two units, each optional.
Status check_terrain_options(const auto& options) {
  const Vec2 origin = options.origin.value_or(Vec2{});
  return first_failure(
      {check_range("terrain.vertical_unit", options.vertical_unit.value_or(1), 1e-9, 1e6),
       check_range("terrain.horizontal_unit", options.horizontal_unit.value_or(1), 1e-9, 1e6),
       check_range("terrain.origin's x", origin.x, -1e12, 1e12),
       check_range("terrain.origin's y", origin.y, -1e12, 1e12)});
}

}  // namespace dtc
