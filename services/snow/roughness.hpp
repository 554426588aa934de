#pragma once

#include "services/base/curves.hpp"
#include "services/base/hash.hpp"
#include "services/snow/curves.hpp"

namespace dtc::shaping {

/// Smooth noise from -1 to 1, at three scales. It hashes whole numbers, so it is as fine far from the origin
/// as near it. It keeps the last square of each scale, so each thread needs its own.
class Roughness {
 public:
  explicit Roughness(std::uint64_t seed) {
    for (std::size_t i = 0; i < scales_.size(); ++i) scales_[i].seed = Hasher().word(seed).word(i).value();
  }

  double at(Vec2 place) { return scales_[0].at(place) + scales_[1].at(place) + scales_[2].at(place); }

 private:
  struct Scale {
    Vec2 axis;  // Squares a metre. Each scale is turned, which hides its lattice.
    double weight = 0;
    std::uint64_t seed = 0;
    // The last square: its first corner, and the terms of its blend, weighted.
    Vec2 corner{infinity, infinity};
    std::array<double, 4> terms{};

    double at(Vec2 place) {
      const Vec2 in{dot(axis, place), cross(axis, place)};
      if (in.x < corner.x || in.y < corner.y || in.x - corner.x >= 1 || in.y - corner.y >= 1) enter(in);
      const auto [u, v] = in - corner;
      const double across = s_curve(u);
      return terms[0] + terms[1] * across + (terms[2] + terms[3] * across) * s_curve(v);
    }

    void enter(Vec2 in) {
      const std::int64_t x = whole_below(in.x);
      const std::int64_t y = whole_below(in.y);
      corner = {static_cast<double>(x), static_cast<double>(y)};
      std::array<double, 4> values{};
      for (std::int64_t i = 0; i < 4; ++i) {
        const auto key = packed(static_cast<std::int32_t>(x + i % 2), static_cast<std::int32_t>(y + i / 2));
        values[i] = weight * static_cast<std::int32_t>(mixed(seed + key) >> 32U) * 0x1p-31;
      }
      terms = {values[0], values[1] - values[0], values[2] - values[0],
               values[3] - values[2] - values[1] + values[0]};
    }
  };

  // Squares of 10, 3.1 and 1 m.
  std::array<Scale, 3> scales_{{{{0.096, 0.028}, 0.5}, {{0.192, 0.256}, 0.3}, {{0.8, 0.6}, 0.2}}};
};

}  // namespace dtc::shaping
