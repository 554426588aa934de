#pragma once

// How sets of trains fade into each other. A core that links no sea reads the level by this too.

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "services/base/noticeboard.hpp"

namespace dtc::sea {

/// The id, under `PostingKind::weather`, of the record of the sets.
inline constexpr std::uint64_t waves_posting = sea_posting + 1;

struct FadeIn {
  double start = 0;
  double seconds = 0;
};

/// Of the amplitudes of sets, each of which fades in over all before it. The squares add up to 1.
inline std::vector<double> weights_of(std::span<const FadeIn> fades, double clock) {
  std::vector<double> all(fades.size());
  double left = 1;
  for (std::size_t i = fades.size(); i-- > 0 && left > 0;) {
    const auto [start, seconds] = fades[i];
    const bool is_whole = i == 0 || clock >= start + seconds;
    const double share = is_whole ? 1 : clock <= start ? 0 : (clock - start) / seconds;
    const double angle = std::numbers::pi / 2 * share * share * (3 - 2 * share);
    all[i] = left * std::sin(angle);
    left = is_whole ? 0 : left * std::cos(angle);
  }
  return all;
}

}  // namespace dtc::sea
