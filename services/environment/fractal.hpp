#pragma once

#include <cstdint>

#include <dtc/geometry.hpp>

namespace dtc::environment {

/// A continuous fractal over the whole plane, with features about one unit apart. Its values are spread
/// evenly from 0 to 1, so a share p of the plane lies above 1 - p. It is the same on every machine.
double even_fractal(std::uint64_t seed, Vec2 at);

}  // namespace dtc::environment
