#pragma once

// How trains cross a coast: their phases by the eikonal equation, and their heights by the flux of energy.
// While that is worked out, a `ShoalBlock::gain` holds the flux over the wavenumber, which is 1 in the open
// sea.

#include "services/sea/shoal_fields.hpp"

namespace dtc::sea {

/// The lag of a sounding that a train has not reached.
inline constexpr float unreached = 1e9F;

/// Trains in the open sea.
struct OpenBlock {
  alignas(64) std::array<float, block_size> turns_x{}, turns_y{};  ///< From one sounding to the next.
  std::array<float, block_size> variance{};                        ///< m2
  std::array<float, block_size> regrowth{};  ///< The share of lost energy that the wind restores on that way.
};

/// The same trains over one depth.
struct DepthBlock {
  alignas(64) std::array<float, block_size> turns{};  ///< In one spacing.
  std::array<float, block_size>
      shoaling{};  ///< The open sea's group speed, over this one and over its turns.
};

struct BedSounding {
  float rung = 0;           ///< Its depth, as a place between two rows of `Shallows::ladder`.
  float most_variance = 0;  ///< m2, beyond which the waves break; zero on land.
};

struct Shallows {
  Shoal::Fields fields;
  std::vector<OpenBlock> trains;
  std::vector<DepthBlock> ladder;  ///< A row of blocks for each depth.
  std::vector<BedSounding> bed;
  float short_variance = 0;  ///< Of the trains that do not bend.
};

/// Soundings in a row or a column, none of them on the border.
struct SoundingRun {
  std::size_t first = 0;
  std::size_t stride = 1;
  std::size_t count = 0;
};

enum class Sweep : std::uint8_t {
  phase,   ///< Lowers the lags to the first arrival from the neighbours.
  energy,  ///< Takes in the flux from the neighbours that the crests pass first, and breaks the waves.
  gain,    ///< Turns the flux into the gain on the amplitude.
};

/// The first two go along the run and back. Lags are the same to the bit on all processors.
void sweep(Shallows& shallows, Sweep what, SoundingRun run);

/// Unit vectors across the bed's contours at the soundings of the border, from the depths at all; zero
/// inside.
std::vector<Vec2> contour_normals(const Soundings& grid, std::span<const double> depths);
/// Sets a train's lag on the two sides by which it enters, and its flux on all four, as if the contours went
/// straight on beyond them.
void let_in(Shallows& shallows, std::span<const Vec2> normals, std::size_t train);
/// Extends the lags to the other two sides.
void let_out(Shallows& shallows);
/// Gives the border the gains and heights of the soundings next to it.
void fill_border(Shoal::Fields& fields);

}  // namespace dtc::sea
