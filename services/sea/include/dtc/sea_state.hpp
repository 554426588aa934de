#pragma once

// What makes the waves. All is in SI units, with x east, y north and z up; a bearing is in degrees clockwise
// from +y.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <dtc/command.hpp>
#include <dtc/geometry.hpp>

namespace dtc {

enum class Spectrum : std::uint8_t {
  pierson_moskowitz = 0,  ///< A fully grown sea, with its peak at 0.13 g / U10 Hz.
  jonswap = 1,            ///< One that has grown over `fetch`.
  measured = 2,           ///< It does not follow the wind.
};

struct SpectralValue {
  double frequency = 0;  ///< Hz
  double density = 0;    ///< m2/Hz
  friend bool operator==(const SpectralValue&, const SpectralValue&) = default;
};

/// Waves from a storm far away.
struct Swell {
  double height = 1;   ///< m, significant.
  double period = 12;  ///< s
  double from = 270;   ///< The bearing.
  double spread = 8;   ///< Degrees: the standard deviation of that.
  friend bool operator==(const Swell&, const Swell&) = default;
};

/// Where the waves feel the ground: they slow, shorten, turn, grow and break, and stop at ice.
struct Coast {
  Box2 area{{-1000, -1000}, {1000, 1000}};
  double spacing = 8;  ///< m between soundings; zero for no coast.
  friend bool operator==(const Coast&, const Coast&) = default;
};

inline constexpr std::size_t max_soundings = 270'000;
inline constexpr std::size_t max_spectral_values = 512;
inline constexpr std::size_t max_swells = 4;

/// The sea covers all ground that is below its level, and all voids.
struct SeaState {
  double level = 0;  ///< The mean z of its surface.
  Spectrum spectrum = Spectrum::pierson_moskowitz;
  /// m/s toward +x and +y, at 10 m. Without one, the waves follow the environment's wind at the origin.
  std::optional<Vec2> wind;
  double response_time = 60;            ///< s in which they take on a change of that.
  double fetch = 100'000;               ///< m
  std::vector<SpectralValue> measured;  ///< By rising frequency, with straight lines between.
  double measured_from = 270;           ///< The bearing of those waves.
  double spread = 30;                   ///< Degrees: the standard deviation of the waves' direction.
  std::vector<Swell> swells;
  std::uint32_t trains = 64;  ///< From 8 to 256. Each swell adds 8.
  double choppiness = 1;      ///< From 0, sines, to 1, Gerstner's trochoids.
  Coast coast;
  /// m, of the open sea, which is all outside the coast. By default, the greatest on the coast's border.
  std::optional<double> depth;
  bool frozen = false;  ///< All of it. Within the coast, the core's ice counts too.
  std::uint32_t seed = 0;
  friend bool operator==(const SeaState&, const SeaState&) = default;
};

/// Adjusts the density at each frequency, which starts as the state's own, without the swells. It is given
/// the wind, and is called by the host that draws new trains.
DTC_COMMAND(WaveSpectrum, "wave spectrum", Vec2, std::span<SpectralValue>);

/// In the open sea, a particle that rests at p rises by `amplitude cos(a)`, and moves along `direction` by
/// `-sway sin(a)`, where `a = wavenumber dot(direction, p) - angular_frequency t + phase`. It also lies
/// higher by `wavenumber amplitude sway / 2`, which keeps the surface's mean at its level.
struct WaveTrain {
  double amplitude = 0;
  double sway = 0;
  Vec2 direction{1, 0};  ///< In which it travels.
  double wavenumber = 1;
  double angular_frequency = 1;
  double phase = 0;
};

/// The open sea, at the last update.
struct SeaSummary {
  bool exists = false;
  double clock = 0;  ///< s by the core's clock.
  double level = 0;
  double depth = infinity;
  double significant_height = 0;
  double peak_period = 0;  ///< Zero without waves.
  double from = 0;         ///< The bearing of the mean wave.
  Vec2 wind;               ///< That raised the newest trains.
  std::uint32_t code = 0;  ///< The WMO's sea state, from 0 to 9.
};

}  // namespace dtc
