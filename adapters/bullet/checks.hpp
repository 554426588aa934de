#pragma once

#include <exception>

#include <dtc/axes.hpp>

#include "services/base/text.hpp"

namespace dtc::bullet {

auto guarded(auto&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& exception) {
    return fail(ErrorCode::internal, {"a fault in the Bullet adapter: ", exception.what()});
  }
}

inline Status validate(const Axes& axes) {
  const auto bit = [](Axis axis) { return 1U << (static_cast<unsigned>(axis) % 3); };
  if ((bit(axes.east) | bit(axes.north) | bit(axes.up)) != 7)
    return fail(ErrorCode::invalid_argument,
                {"axes.east, axes.north and axes.up must be three different axes"});
  return check_range("axes.length_unit", axes.length_unit, 1e-6, 1e6);
}

}  // namespace dtc::bullet
