#pragma once

// The classical relations, after Wong, Theory of Ground Vehicles, chapter 2.

#include <utility>

#include <dtc/modifier.hpp>

#include "services/base/vector_math.hpp"

namespace dtc {

/// The soil's damping over its elastic stiffness, in s.
inline constexpr double soil_relaxation = 0.004;

/// From -1, locked, to 1, spinning on the spot. Below 1 mm/s it fades, instead of jumping between those.
inline double slip_of(double speed, double rim_speed) {
  const double faster = std::abs(speed) > std::abs(rim_speed) ? speed : rim_speed;
  return std::clamp((rim_speed - speed) / std::copysign(std::max(std::abs(faster), 1e-3), faster), -1.0, 1.0);
}

/// Bekker's law for one patch, on soil that earlier passes have pressed in by `memory` metres.
struct PressureLaw {
  double k = 0;  ///< kc / b + kphi
  double n = 1;
  double memory = 0;

  double pressure(double sinkage) const { return k * std::pow(memory + sinkage, n); }
  /// The work per area of pressing in so far: times the width, it is the compaction resistance.
  double work(double sinkage) const;
};

inline PressureLaw pressure_law(const SoilStrength& soil, double patch_width, double memory) {
  return {soil.kc / patch_width + soil.kphi, soil.n, memory};
}

/// Half the chord that a circle has at a depth.
inline double half_chord(double radius, double depth) {
  const double within = std::clamp(depth, 0.0, radius);
  return std::sqrt(within * (2 * radius - within));
}

/// The vertical force per width on a cylinder, from its lowest point to where it meets the surface.
double arc_load(const PressureLaw& law, double radius, double sinkage);

/// The most shear that a patch can bear: Mohr-Coulomb, with Bekker's terms for the sides of grousers.
double shear_capacity(const SoilStrength& soil, double area, double load, double grouser_height,
                      double width);

/// Rankine's passive force per length of a smooth wall.
double passive_force(const SoilStrength& soil, double density, double depth);

/// Advances the share of the shear capacity that is in use, a vector no longer than 1. The patch slid by
/// `slid` metres while `renewed` of its length was replaced by fresh soil. Without renewal this is Janosi's
/// curve, with an elastic way back; at steady slip it tends to that curve's mean over the patch.
Vec2 advance_shear(Vec2 share, Vec2 slid, double renewed, double shear_modulus);

/// Where an increasing function crosses zero from `low` to `high`, to a micrometre; or the nearer end.
double solve_increasing(auto&& function, double low, double high, double guess) {
  constexpr double tolerance = 1e-6;
  double x = std::clamp(guess, low, high);
  double y = function(x);
  double next = x + std::copysign(std::max(1e-3 * x, 10 * tolerance), -y);
  for (int i = 0; i < 60; ++i) {
    (y < 0 ? low : high) = x;
    if (high - low < tolerance) break;
    if (!(next > low && next < high) || i % 8 == 7) next = (low + high) / 2;
    const double next_y = function(next);
    const double secant = next - next_y * (next - x) / (next_y - y);
    if (std::abs(secant - next) < tolerance || (i == 0 && std::abs(secant - x) < std::abs(next - x) * 4)) {
      return std::clamp(secant, low, high);
    }
    x = std::exchange(next, secant);
    y = next_y;
  }
  return x;
}

}  // namespace dtc
