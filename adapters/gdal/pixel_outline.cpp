#include "adapters/gdal/pixel_outline.hpp"

#include <array>
#include <set>
#include <utility>

namespace dtc::gdal {

std::vector<std::vector<Vec2>> outline_of(std::span<const Pixel> patch,
                                          const std::function<bool(Pixel)>& holds) {
  // A side is a pixel and a heading, with the patch on its left.
  using Side = std::pair<Pixel, int>;
  static constexpr std::array<Pixel, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const auto moved = [](Pixel pixel, int heading) {
    return Pixel{pixel.x + headings[heading].x, pixel.y + headings[heading].y};
  };
  std::set<Side> sides;
  for (const Pixel pixel : patch) {
    for (int heading = 0; heading < 4; ++heading) {
      if (!holds(moved(pixel, (heading + 3) % 4))) sides.emplace(pixel, heading);
    }
  }
  // The first side is the southern one of a westernmost pixel, so the first ring is the outer one.
  std::vector<std::vector<Vec2>> rings;
  while (!sides.empty()) {
    std::vector<Vec2>& ring = rings.emplace_back();
    for (Side side = *sides.begin(); sides.erase(side) == 1;) {
      const auto [pixel, heading] = side;
      const int right = (heading + 3) % 4;
      const Pixel ahead = moved(pixel, heading);
      if (!holds(ahead)) {
        side = {pixel, (heading + 1) % 4};
      } else {
        side = holds(moved(ahead, right)) ? Side{moved(ahead, right), right} : Side{ahead, heading};
      }
      const Pixel across = moved(ahead, right);
      if (side.second != heading) ring.push_back({(pixel.x + across.x) / 2.0, (pixel.y + across.y) / 2.0});
    }
  }
  return rings;
}

}  // namespace dtc::gdal
