#pragma once

// The sum over trains at one place. The lanes of a vector hold trains and not places, so a result does not
// depend on its batch, and a coast's values for all trains are read in one run.

#include "services/sea/soundings.hpp"

namespace dtc::sea {

inline constexpr std::size_t block_size = 16;

/// Trains at one moment. Phases are in turns, and in doubles until their whole turns are gone.
struct TrainBlock {
  alignas(64) std::array<double, block_size> turns_x{}, turns_y{};  ///< Per metre.
  std::array<double, block_size> turns{};                           ///< At the origin.
  std::array<float, block_size> k_x{}, k_y{};                       ///< rad/m
  std::array<float, block_size> amplitude{};
  std::array<float, block_size> sway_per_k{};  ///< Over any depth, the sway goes as the wavenumber.
  std::array<float, block_size> angular_frequency{};
};

/// What a coast does to those trains at one sounding.
struct ShoalBlock {
  alignas(64) std::array<float, block_size> lag{};  ///< Turns that their phase has more than the open sea's.
  std::array<float, block_size> gain{};             ///< On their amplitude.
};

/// The first blocks of trains, near a place within a coast.
struct ShoalPatch {
  const ShoalBlock* blocks;
  std::size_t per_sounding;
  SplinePatch spline;
  Graded kept;  ///< The gain of the other blocks.
};

/// What trains do to the particle that rests at a place.
struct Motion {
  Vec3 shift;
  Vec3 by_x;  ///< The derivatives of that by the place.
  Vec3 by_y;
  Vec3 velocity;
  double sag = 0;           ///< m by which Gerstner's mean surface is below the rest level.
  double lost_slope = 0;    ///< The mean square slope that has been faded out,
  double lost_squeeze = 0;  ///< and the mean square of the squeezing in plan.
};

/// The shoal may be null. Trains fade out as `SeaSurface::displace` says.
Motion sum_trains(std::span<const TrainBlock> trains, Vec2 rest, float spacing, const ShoalPatch* shoal);

/// The longest first, which is their order in blocks.
std::vector<WaveTrain> by_length(std::vector<WaveTrain> trains);

}  // namespace dtc::sea
