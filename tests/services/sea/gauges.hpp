#pragma once

// Measures a sea's surface.

#include "tests/services/sea/plain_waves.hpp"
#include "tests/support/checks.hpp"

namespace dtc::test {

using Samples = std::vector<WaterSample>;
using sea::SeaSurface;

inline Vec2 heading_of(double degrees) {
  return {std::cos(radians(degrees)), std::sin(radians(degrees))};
}

/// One train of sines, which travels so many degrees counter-clockwise from east.
inline Waves one_train(double amplitude, double period, double degrees, double depth) {
  const double frequency = 2 * std::numbers::pi / period;
  return std::make_shared<sea::WaveSet>(sea::WaveSet{
      .depth = depth,
      .trains = {{amplitude, 0, heading_of(degrees), sea::wavenumber_of(frequency, depth), frequency, 0}}});
}

inline Samples displaced(const SeaSurface& surface, const std::vector<Vec2>& rests, float spacing = 0) {
  Samples samples(rests.size());
  surface.displace(rests, std::vector(rests.size(), spacing), samples);
  return samples;
}

inline Samples found(const SeaSurface& surface, const std::vector<Vec2>& places) {
  Samples samples(places.size());
  surface.find(places, samples);
  return samples;
}

inline double mean_of(const Samples& samples, const auto& value) {
  double sum = 0;
  for (const WaterSample& sample : samples) sum += std::invoke(value, sample);
  return sum / static_cast<double>(samples.size());
}

/// About a level of zero.
inline double significant_height(const Samples& samples) {
  return 4 * std::sqrt(mean_of(samples, [](const WaterSample& s) { return square(s.position.z); }));
}

/// The greatest distance between two lists' vectors; not a number if one is not.
inline double farthest(const Samples& a, const Samples& b,
                       Vec3 WaterSample::* field = &WaterSample::position) {
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double distance = length(a[i].*field - b[i].*field);
    if (std::isnan(distance)) return distance;
    most = std::max(most, distance);
  }
  return most;
}

inline bool is_sensible(const Samples& samples, double highest) {
  return std::ranges::all_of(samples, [&](const WaterSample& s) {
    return finite(s.position) && std::abs(s.position.z) <= highest && std::abs(length(s.normal) - 1) < 1e-9 &&
           s.normal.z > 0 && length(s.velocity) <= 10 * std::sqrt(highest) && s.foam >= 0 && s.foam <= 1 &&
           s.breaking >= 0 && s.breaking <= 1 && s.roughness >= 0 && s.roughness < 2;
  });
}

/// The greatest difference of the normals from those of small triangles of particles.
inline double normal_error(const SeaSurface& surface, const std::vector<Vec2>& rests) {
  constexpr double step = 0.004;
  Samples across;
  for (const Vec2 p : rests) {
    const Samples ends =
        displaced(surface, {p + Vec2{step, 0}, p - Vec2{step, 0}, p + Vec2{0, step}, p - Vec2{0, step}});
    across.push_back({.normal = normalized(
                          cross(ends[0].position - ends[1].position, ends[2].position - ends[3].position))});
  }
  return farthest(across, displaced(surface, rests), &WaterSample::normal);
}

/// How far the surface that is found above particles is from them.
inline double inversion_error(const SeaSurface& surface, const std::vector<Vec2>& rests) {
  const Samples particles = displaced(surface, rests);
  std::vector<Vec2> places;
  for (const WaterSample& particle : particles) places.push_back(plan(particle.position));
  return farthest(found(surface, places), particles);
}

}  // namespace dtc::test
