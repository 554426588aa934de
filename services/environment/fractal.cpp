#include "services/environment/fractal.hpp"

#include <vector>

#include "services/base/hash.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

constexpr int octaves = 4;
constexpr double persistence = 0.5;
constexpr std::size_t quantile_steps = 64;

// Perlin's gradient noise, with hashed gradients. It has little power at long wavelengths, so that every
// region of a few units has nearly the same spread of values.
double noise(std::uint64_t seed, Vec2 at) {
  const Vec2 corner{std::floor(at.x), std::floor(at.y)};
  const Vec2 within = at - corner;
  const auto column = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.x));
  const auto row = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.y));
  const auto slope = [&](unsigned i, unsigned j) {
    const std::uint64_t bits =
        mixed(seed + (column + i) * 0x9e3779b97f4a7c15U + (row + j) * 0xc2b2ae3d27d4eb4fU);
    const Vec2 gradient{static_cast<double>(static_cast<std::int32_t>(bits)),
                        static_cast<double>(static_cast<std::int32_t>(bits >> 32U))};
    return gradient.x * (within.x - i) + gradient.y * (within.y - j);
  };
  const auto blend = [](double a, double b, double t) { return a + (b - a) * t * t * (3 - 2 * t); };
  return blend(blend(slope(0, 0), slope(1, 0), within.x), blend(slope(0, 1), slope(1, 1), within.x),
               within.y);
}

double fractal(std::uint64_t seed, Vec2 at) {
  double sum = 0;
  double weight = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    // Each octave is turned and moved, so that no lattice lines up with another, or with the axes.
    at = Vec2{1.9 * at.x - 0.9 * at.y + 0.37, 0.9 * at.x + 1.9 * at.y + 0.71};
    sum += weight * noise(seed + static_cast<std::uint64_t>(octave), at * 0.5);
    weight *= persistence;
  }
  return sum;
}

std::array<double, quantile_steps + 1> measure_quantiles() {
  constexpr std::size_t per_step = 256;
  std::vector<double> values(quantile_steps * per_step + 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = fractal(0, Vec2{0.7548776662, 0.5698402910} * static_cast<double>(i));
  }
  std::ranges::sort(values);
  std::array<double, quantile_steps + 1> quantiles{};
  for (std::size_t i = 0; i < quantiles.size(); ++i) quantiles[i] = values[i * per_step];
  return quantiles;
}

}  // namespace

double even_fractal(std::uint64_t seed, Vec2 at) {
  static const auto quantiles = measure_quantiles();
  constexpr double farthest = 1e15;  // So that a lattice's numbers fit in 64 bits.
  const Vec2 held{std::clamp(at.x, -farthest, farthest), std::clamp(at.y, -farthest, farthest)};
  const double value = std::clamp(fractal(seed, held), quantiles.front(), quantiles.back());
  const auto above = std::upper_bound(quantiles.begin() + 1, quantiles.end() - 1, value);
  const double steps =
      static_cast<double>(above - quantiles.begin()) - (*above - value) / (*above - above[-1]);
  return steps / quantile_steps;
}

}  // namespace dtc::environment
