#pragma once

#include <functional>
#include <span>
#include <vector>

#include <dtc/geometry.hpp>

namespace dtc::gdal {

struct Pixel {
  int x = 0;
  int y = 0;
  friend auto operator<=>(const Pixel&, const Pixel&) = default;
};

/// The corners of the rings around a patch of pixels that are joined by their sides: the outer ring first,
/// and then the holes. Pixel (x, y) is the unit square that is centred there.
std::vector<std::vector<Vec2>> outline_of(std::span<const Pixel> patch,
                                          const std::function<bool(Pixel)>& holds);

}  // namespace dtc::gdal
