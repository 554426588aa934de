#pragma once

// Wave spectra as the US National Data Buoy Center publishes them.

#include <cstddef>
#include <string_view>
#include <vector>

#include <dtc/result.hpp>
#include <dtc/sea_state.hpp>

namespace dtc {

inline constexpr std::size_t max_buoy_file_size = std::size_t{64} << 20U;  ///< Bytes. A year is 6 MB.

struct BuoySpectrum {
  double time = 0;                    ///< UTC, in s from 1970.
  std::vector<SpectralValue> values;  ///< For `SeaState::measured`.
};

/// Reads a file of spectral wave density: a historical one (swden) of any year, or a recent one
/// (data_spec). The spectra are in the order of time, and there is at least one. A missing value is left out,
/// and so is a spectrum that lacks more than half of them. An error in a line starts "line 3: ".
Result<std::vector<BuoySpectrum>> read_buoy_spectra(std::string_view text);

}  // namespace dtc
