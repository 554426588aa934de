#pragma once

#include <cstddef>
#include <vector>

#include "services/snow/rules.hpp"

namespace dtc {

/// What the weather has made of the snow and ice of open, level ground.
struct Snowpack {
  double turnover = 0;  ///< m of depth that snow has added by falling, and lost by melting or being lowered.
  double depth = 0;     ///< m
  double frozen = 0;    ///< kg/m2
  double liquid = 0;    ///< kg/m2 of water that the snow holds.
  double temperature = 0;          ///< Degrees Celsius, of the bulk.
  double surface_temperature = 0;  ///< Degrees Celsius
  double albedo = 0.85;
  double canopy = 0;  ///< As in `Winter`, like the next three.
  double ice = 0;
  double snowfall = 0;
  double wind_speed = 0;
  friend bool operator==(const Snowpack&, const Snowpack&) = default;
};

// Of one call.
inline constexpr std::size_t max_snow_spells = 100'000;
inline constexpr double max_snow_weather = 3660 * 86'400.0;  ///< s

/// The pack with which rules start. Its turnover goes on from that of the one before, by their difference in
/// depth.
Snowpack first_pack(const SnowRules& rules, const Snowpack& before);
Status add_snow(Snowpack& pack, const SnowRules& rules, double depth);
/// After an error, which names the spell and the value, the pack is as it was.
Status weather(Snowpack& pack, std::span<const SnowWeather> spells);

/// Rounded, so that a trifle changes nothing: depths to 1 mm, ice to 1 cm, density to 1 kg/m3.
Winter winter_of(const SnowRules& rules, const Snowpack& pack);

/// For a record. It loses nothing, and may grow at its end.
std::vector<std::byte> encode(const Snowpack& pack);
/// Checks every value, since it may come from a peer.
Result<Snowpack> decode_snowpack(std::span<const std::byte> bytes);

}  // namespace dtc
