#pragma once

// The sun, the moon and their light.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <dtc/weather.hpp>

namespace dtc {

/// Red, green and blue, linear, with the primaries of sRGB.
using Colour = std::array<float, 3>;

/// 0.4 to 0.7, 0.7 to 1.1, 3 to 5, and 8 to 12 micrometres.
enum class Band : std::uint8_t { visible, near_ir, mid_ir, far_ir };
inline constexpr std::size_t band_count = 4;
/// A value for each `Band`.
using Bands = std::array<double, band_count>;

/// Where the origin is on the Earth.
struct GeoOrigin {
  double latitude = 45;  ///< Degrees north.
  double longitude = 0;  ///< Degrees east.
  double north = 0;      ///< Degrees clockwise from +y to true north.
};

struct Luminary {
  double azimuth = 180;     ///< Degrees clockwise from true north.
  double elevation = 0;     ///< Degrees, without refraction.
  Vec3 direction{0, 0, 1};  ///< Toward it, in the world's axes.
  double distance = 0;      ///< m
  double illuminance = 0;   ///< lux of direct light on a surface that faces it, on average under the clouds.
  Colour colour{1, 1, 1};   ///< Of that light. The greatest of the three is 1.
  friend bool operator==(const Luminary&, const Luminary&) = default;
};

struct Sky {
  double time = 0;  ///< UTC, in seconds from 1970 without leap seconds.
  Luminary sun;
  Luminary moon;
  double moon_fraction = 0;  ///< The share of its disc that is lit.
  double illuminance = 0;    ///< lux on level ground, from sun, moon, sky and stars.
  double diffuse = 0;        ///< The lux of that which do not come straight from the sun or the moon.
  double shortwave = 0;      ///< W/m2 of sunlight on level ground.
  double longwave = 0;       ///< W/m2 of heat from the sky.
  Colour zenith{};           ///< In cd/m2, as are the next two.
  Colour horizon{};          ///< Away from the sun.
  Colour glow{};             ///< What the horizon has more at the sun's azimuth.
  friend bool operator==(const Sky&, const Sky&) = default;
};

/// The years 1900 to 2099.
inline constexpr double earliest_time = -2'208'988'800;
inline constexpr double latest_time = 4'102'444'799;

Status validate(const GeoOrigin& geo_origin);

/// The sky at a time, under some weather. It takes about 0.2 ms. Any thread.
Result<Sky> sky_at(const GeoOrigin& geo_origin, double time, const Weather& weather = {});

/// Reads ISO 8601, such as "2005-08-29T20:24:00Z" or "2005-08-29 13:24-07:00". Without a zone it is UTC.
Result<double> read_utc(std::string_view text);
/// Such as "2005-08-29T20:24:00Z"; empty outside the years above.
std::string utc_text(double time);

}  // namespace dtc
