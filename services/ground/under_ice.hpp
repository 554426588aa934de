#pragma once

#include <cmath>

#include "services/ground/snow_column.hpp"

namespace dtc {

/// Height units of a hollow in a lake's bed over which the ice stays level. Solid ice is cratered like
/// ground.
inline std::int32_t hollow_under_ice(const Post& post, const Fall& fall, std::uint32_t turnover) {
  const bool floats = fall.ice_load > 0 && std::isfinite(fall.ice_load);
  return floats && post.height < 0 && !is_hole(post, fall, turnover) ? -post.height : 0;
}

}  // namespace dtc
