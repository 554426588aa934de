#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  ///< sRGB, in rows from the top down.
  std::vector<float> depths;      ///< m ahead of the eye, of the nearest thing in each pixel.
};

/// Draws the IG's patch, set in the rest of its terrain, with its features and the planned routes.
/// The width is in pixels, and is to the height as 16 to 9.
Result<Picture> draw_picture(const scenario::Exercise& exercise, const scenario::Patch& patch,
                             std::span<const Box2> changed, int width);

}  // namespace dtc::cli
