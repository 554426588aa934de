#pragma once

#include "services/sea/waves.hpp"

namespace dtc::sea {

/// m. An open sea that is shallower is taken to be so deep.
inline constexpr double least_depth = 0.01;

/// Names the first value that is out of range.
Status validate(const SeaState& state);
Status validate(const Coast& coast);

/// The density from 0.005 to 8 Hz, in small steps, without the swells. The state must be valid.
std::vector<SpectralValue> spectrum_of(const SeaState& state, Vec2 wind);
/// Of such a table, as a command has left it.
Status validate_densities(std::span<const SpectralValue> values);

/// A train as it is stored, from which every replica derives the same.
struct DrawnTrain {
  float frequency = 0;  ///< Hz
  float heading = 0;    ///< Radians counter-clockwise from +x.
  float amplitude = 0;
  float phase = 0;
  friend bool operator==(const DrawnTrain&, const DrawnTrain&) = default;
};

struct DrawnWaves {
  std::vector<DrawnTrain> trains;
  double peak_period = 0;
};

/// From a spectrum at those frequencies, and the state's swells. Together they are no higher than the depth
/// lets them be. Another number gives other phases.
DrawnWaves draw_trains(const SeaState& state, Vec2 wind, double depth,
                       std::span<const SpectralValue> spectrum, std::uint64_t number);
/// Their sway is cut if the crests would loop.
std::vector<WaveTrain> trains_of(std::span<const DrawnTrain> drawn, double depth, double choppiness);

}  // namespace dtc::sea
