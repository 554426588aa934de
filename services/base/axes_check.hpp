#pragma once

#include <dtc/axes.hpp>

#include "services/base/text.hpp"

namespace dtc {

inline Status validate(const Axes& axes) {
  const auto bit = [](Axis axis) {
    return axis <= Axis::minus_z ? 1U << static_cast<unsigned>(axis) % 3 : 0U;
  };
  if ((bit(axes.east) | bit(axes.north) | bit(axes.up)) != 7) {
    return fail(ErrorCode::invalid_argument,
                {"axes.east, axes.north and axes.up must be three different axes"});
  }
  return first_failure({check_range("axes.length_unit", axes.length_unit, 1e-6, 1e6),
                        check_range("axes.force_unit", axes.force_unit, 1e-9, 1e9)});
}

}  // namespace dtc
