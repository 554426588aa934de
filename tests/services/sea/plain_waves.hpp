#pragma once

// Seas for tests and benchmarks, and the textbook's sum to hold them against.

#include <stdexcept>

#include "services/base/vector_math.hpp"
#include "services/sea/spectrum.hpp"
#include "services/sea/surface.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {

using Waves = std::shared_ptr<sea::WaveSet>;
using Bed = std::function<double(Vec2)>;

/// A fully grown sea of 64 trains, with the default coast.
inline Waves wind_sea(Vec2 wind, double depth = infinity) {
  const sea::DrawnWaves drawn = sea::draw_trains({}, wind, depth, sea::spectrum_of({}, wind), 1);
  return std::make_shared<sea::WaveSet>(
      sea::WaveSet{.depth = depth, .wind = wind, .trains = sea::trains_of(drawn.trains, depth, 1)});
}

inline sea::ReadPlaces reader_of(Bed value) {
  return [value = std::move(value)](std::span<const Vec2> at, std::span<double> values) {
    std::ranges::transform(at, values.begin(), value);
    return Status{};
  };
}

inline sea::WeighedWaves over(const Waves& waves, Bed bed) {
  const auto shoal = std::make_shared<sea::Shoal>(waves);
  if (!shoal->advance(reader_of(std::move(bed)), true) || !shoal->is_ready())
    throw std::runtime_error("the shoal is not ready");
  return {waves, shoal};
}

/// A winding beach in the east, an island and a stack with cliffs, in water 30 m deep.
inline double bay(Vec2 at) {
  if (length(at - Vec2{-300, -450}) < 90) return 10;
  return std::max({(at.x - 800 + 60 * std::sin(at.y / 170)) / 50,
                   6 - 3 * square(length(at - Vec2{-350, 350}) / 75), -30.0});
}

inline std::vector<Vec2> scattered(std::size_t count, double reach, Vec2 middle = {}) {
  Dice dice(7);
  std::vector<Vec2> places(count);
  for (Vec2& place : places) place = middle + Vec2{dice(-reach, reach), dice(-reach, reach)};
  return places;
}

/// Gerstner's sum in doubles, with the library's sine and cosine: the position, the normal and the velocity.
inline WaterSample plain_sum(const sea::WaveSet& waves, Vec2 rest, double clock) {
  Vec3 position = with_z(rest, waves.level);
  Vec3 by_x{1, 0, 0};
  Vec3 by_y{0, 1, 0};
  Vec3 velocity;
  for (const auto& [amplitude, sway, direction, wavenumber, frequency, phase] : waves.trains) {
    const double angle = wavenumber * dot(direction, rest) - frequency * (clock - waves.start) + phase;
    const double sine = std::sin(angle);
    const double cosine = std::cos(angle);
    const Vec3 by_angle = with_z(direction * (-sway * cosine), -amplitude * sine);
    position = position + with_z(direction * (-sway * sine), amplitude * (cosine + sway * wavenumber / 2));
    by_x = by_x + by_angle * (wavenumber * direction.x);
    by_y = by_y + by_angle * (wavenumber * direction.y);
    velocity = velocity - by_angle * frequency;
  }
  return {.position = position, .normal = normalized(cross(by_x, by_y)), .velocity = velocity};
}

}  // namespace dtc::test
