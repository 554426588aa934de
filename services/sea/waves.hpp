#pragma once

#include <dtc/sea_state.hpp>

namespace dtc::sea {

/// The significant height that breaking leaves, over the depth.
inline constexpr double highest_by_depth = 0.6;

/// rad/m, of waves of an angular frequency over a depth above zero, which may be infinite.
double wavenumber_of(double angular_frequency, double depth);

/// Trains that were drawn together, and fade in and out together. It does not change, and is the same on all
/// replicas.
struct WaveSet {
  double start = 0;  ///< s by the core's clock, at which it begins to fade in, and its trains have t = 0.
  double fade = 0;   ///< s
  double level = 0;
  double depth = infinity;  ///< Of the open sea; above zero.
  double peak_period = 0;
  Vec2 wind;
  Coast coast;
  bool frozen = false;  ///< It has no trains then.
  std::vector<WaveTrain> trains;
};

}  // namespace dtc::sea
