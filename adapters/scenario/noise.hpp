#pragma once

#include <cmath>
#include <cstdint>

#include "services/base/curves.hpp"
#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {

/// A number from 0 to 1 that looks random, and depends only on its arguments.
inline double chance(std::int64_t x, std::int64_t y, std::uint64_t seed = 0) {
  const std::uint64_t key = packed(static_cast<std::int32_t>(x), static_cast<std::int32_t>(y));
  return static_cast<double>(static_cast<std::int64_t>(mixed(key + seed * 0x9e3779b97f4a7c15U) >> 11U)) *
         0x1p-53;
}

struct Noise {
  double value = 0;  ///< From -1 to 1.
  Vec2 slope;
};

/// Smooth value noise, with features about one unit across.
inline Noise noise(Vec2 at, std::uint64_t seed = 0) {
  const Vec2 corner{std::floor(at.x), std::floor(at.y)};
  const auto x = static_cast<std::int64_t>(corner.x);
  const auto y = static_cast<std::int64_t>(corner.y);
  const Vec2 f = at - corner;
  const Vec2 w{s_curve(f.x), s_curve(f.y)};
  const double base = chance(x, y, seed);
  const double east = chance(x + 1, y, seed) - base;
  const double north = chance(x, y + 1, seed) - base;
  const double twist = chance(x + 1, y + 1, seed) - base - east - north;
  return {2 * (base + east * w.x + north * w.y + twist * w.x * w.y) - 1,
          {12 * f.x * (1 - f.x) * (east + twist * w.y), 12 * f.y * (1 - f.y) * (north + twist * w.x)}};
}

/// Turns by 37 degrees, which hides the lattice of one octave of noise from the next.
inline Vec2 turned(Vec2 at) {
  return {0.8 * at.x - 0.6 * at.y, 0.6 * at.x + 0.8 * at.y};
}

/// Octaves of noise, each half the size and strength of the last. Mostly from -1 to 1.
inline double fractal(Vec2 at, int octaves, std::uint64_t seed = 0) {
  double sum = 0;
  double strength = 0.7;
  for (int octave = 0; octave < octaves; ++octave, strength /= 2) {
    at = turned(at);
    sum += strength * noise(at, seed + octave).value;
    at = at * 2;
  }
  return sum;
}

}  // namespace dtc::scenario
