#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace dtc {

/// So many tiles are few enough to stamp and send in one update. More are spread over several.
inline constexpr std::size_t few_tiles = 512;

/// How many of the tiles an update of `step` seconds takes on, to get through them in a little under `time`.
inline std::size_t share_of(std::size_t tiles, double step, double time) {
  constexpr double haste = 1.1;
  if (haste * step >= time) return tiles;
  return static_cast<std::size_t>(std::ceil(static_cast<double>(tiles) * haste * step / time));
}

}  // namespace dtc
