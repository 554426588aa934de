#pragma once

// The sea's two records. What is decoded has been checked as a host's own input is.

#include <memory>

#include "services/sea/spectrum.hpp"

namespace dtc::sea {

std::vector<std::byte> encode(const SeaState& state);
Result<SeaState> decode_state(std::span<const std::byte> value);
std::uint64_t hash_of(const SeaState& state);

/// A set of trains, with what is stored of it.
struct StoredWaves {
  std::shared_ptr<const WaveSet> set;
  std::vector<DrawnTrain> drawn;
  double choppiness = 1;
};

/// Fills in the set's trains.
StoredWaves stored_waves(WaveSet set, std::vector<DrawnTrain> drawn, double choppiness);

/// Sets of trains, each of which fades in over all before it. So the surface never jumps, and its energy goes
/// evenly from one to the next.
struct WaveBook {
  static constexpr std::size_t most_sets = 4;

  std::uint64_t state = 0;  ///< The hash of the one that the last set was drawn from.
  std::uint64_t drawn = 0;  ///< How many sets there have been.
  std::vector<StoredWaves> sets;

  /// Of each set's amplitudes. The squares add up to 1.
  std::vector<double> weights(double clock) const;
  /// Drops the sets that have faded out, and the weakest if there is no room.
  void add(StoredWaves waves, double clock);
};

std::vector<std::byte> encode(const WaveBook& book);
/// Sets that an earlier book has too are shared with that.
Result<WaveBook> decode_book(std::span<const std::byte> value, const WaveBook& earlier);

}  // namespace dtc::sea
