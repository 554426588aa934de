#pragma once

// What runs on steadily by the core's clock, so that one record gives every replica its present value.

#include <algorithm>

#include <dtc/sky.hpp>

namespace dtc::environment {

inline constexpr double fastest_time = 10'000;

struct Calendar {
  double clock = 0;
  double utc = 961'588'800;  ///< Then: by default, noon on 21 June 2000.
  double rate = 0;
  double age = 0;  ///< s for which the ground had weathered then. Only differences mean anything.

  double time_at(double now) const {
    return std::clamp(utc + rate * (now - clock), earliest_time, latest_time);
  }
  double age_at(double now) const { return age + std::max(rate, 1.0) * (now - clock); }
};

struct CloudDrift {
  double clock = 0;
  Vec2 offset;  ///< m, then.
  Vec2 velocity;

  Vec2 offset_at(double now) const {
    return {offset.x + velocity.x * (now - clock), offset.y + velocity.y * (now - clock)};
  }
};

}  // namespace dtc::environment
