#pragma once

// Snow and ice: a second height field, which lies on the ground. See docs/snow.md.

#include <cstdint>
#include <span>

#include <dtc/ground.hpp>

namespace dtc {

/// What winter has laid on one place, before anything disturbs it.
struct SnowLayer {
  double depth = 0;      ///< m, up to `max_snow_depth`.
  double density = 200;  ///< kg/m3, from 30 to 700.
  double ice = 0;        ///< m of ice on water, under the snow; `infinity` if the water is frozen solid.
  double ice_load = 0;   ///< N that the ice bears, of one vehicle.
  double ice_rise = 0;   ///< m from the ground up to the top of the ice, where the terrain is a lake's bed.
  double water = 0;      ///< m from the top of the ice down to the bed.
};

inline constexpr double max_snow_depth = 10;

/// Adjusts the layer at each place, which starts as the rules' own. It runs while there are rules, and on any
/// thread that reads the snow. It may return `pending()`.
DTC_COMMAND(SupplySnow, "supply snow", std::span<const Vec2>, std::span<SnowLayer>);

/// The snow and ice at one place, as they are now.
struct SnowSample {
  Presence presence = Presence::none;
  double height = no_height;           ///< Of what shows: snow, ice, or else the ground.
  double original_height = no_height;  ///< The same, before anything disturbed snow or soil.
  double depth = 0;                    ///< m
  double original_depth = 0;           ///< m
  double mass = 0;                     ///< kg/m2
  double density = 0;                  ///< kg/m3; zero without snow.
  double compaction = 0;               ///< From 0, as it fell, to 1, packed to 500 kg/m3 or more.
  double ice = 0;                      ///< As in `SnowLayer`, but zero where it is broken.
  double ice_load = 0;                 ///< Likewise.
  double ice_rise = 0;                 ///< Likewise.
};

/// One texel of a snow texture. All are zero over a void.
struct SnowTexel {
  float depth = 0;       ///< m
  float compaction = 0;  ///< As in `SnowSample`.
  float ice = 0;         ///< m from the ground up to the top of unbroken ice, and at least 0.001 on any.
  float change = 0;      ///< m by which the snow is deeper than it fell; negative in a track.
};

inline constexpr std::size_t max_snow_texels = std::size_t{1} << 24U;

enum class Season : std::uint8_t { summer, autumn, winter, spring };

/// What holds for the whole world, on open, level ground outside the rules' regions.
struct Winter {
  bool has_rules = false;          ///< Without rules there is no snow or ice, and the rest is as here.
  Season season = Season::summer;  ///< For an IG's vegetation.
  double depth = 0;                ///< m
  double density = 0;              ///< kg/m3
  double ice = 0;                  ///< m on still water that the rules freeze; `infinity` if solid.
  double canopy = 0;               ///< The snow on trees, from 0 to 1, all that they can hold.
  double snowfall = 0;             ///< kg/m2 an hour that is falling.
  double wind_speed = 0;           ///< m/s
  double wind_from = 0;            ///< Degrees clockwise from north.
  double surface_temperature = 0;  ///< Degrees Celsius of the snow, for a thermal sight.
  bool always_crawl = false;       ///< No vehicle bogs down.
  friend bool operator==(const Winter&, const Winter&) = default;
};

/// Hears, once a frame at most, that `Winter` or the undisturbed snow has changed, here or at a peer. The
/// snow differs within the area, which may be `everywhere`, or empty. When it is set, it hears of any winter.
DTC_COMMAND(SnowChanged, "snow changed", const Winter&, const Box2&);

/// A spell of steady weather, as measured over the snow.
struct SnowWeather {
  double duration = 3600;     ///< s
  double temperature = -5;    ///< Degrees Celsius, at 2 m.
  double humidity = 80;       ///< Per cent, over water.
  double wind_speed = 2;      ///< m/s
  double pressure = 101'325;  ///< Pa
  double shortwave = 0;       ///< W/m2 of sunlight on a level surface.
  double longwave = 250;      ///< W/m2 from the sky.
  double snowfall = 0;        ///< kg/m2 an hour, which is mm of water.
  double rain = 0;            ///< Likewise.
};

inline constexpr std::size_t max_snow_rules_size = 8192;  ///< Bytes, without comments.

}  // namespace dtc
