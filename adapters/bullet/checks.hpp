#pragma once

#include <dtc/axes.hpp>

#include "services/base/guard.hpp"

namespace dtc::bullet {

auto guarded(auto&& work) -> decltype(work()) {
  return guarded_in("the Bullet adapter", work);
}

inline Status validate(const Axes& axes) {
  const auto bit = [](Axis axis) { return 1U << (static_cast<unsigned>(axis) % 3); };
  if ((bit(axes.east) | bit(axes.north) | bit(axes.up)) != 7)
    return fail(ErrorCode::invalid_argument,
                {"axes.east, axes.north and axes.up must be three different axes"});
  return check_range("axes.length_unit", axes.length_unit, 1e-6, 1e6);
}

}  // namespace dtc::bullet
