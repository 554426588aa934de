#include "services/environment/ephemeris.hpp"

#include <erfa.h>
#include <erfam.h>

#include "services/base/vector_math.hpp"

namespace dtc::environment {
namespace {

constexpr double unix_epoch = 2'440'587.5;  // As a Julian date.

// Seconds by which terrestrial time leads the Earth's rotation. An error of 10 s moves the moon 0.0015
// degrees.
double delta_t(double time) {
  const double years_from_1900 = 70 + time / (ERFA_DJY * ERFA_DAYSEC);
  return std::min(0.67 * years_from_1900 - 3, 69.0);
}

Vec3 vector_of(const double (&v)[3]) {
  return {v[0], v[1], v[2]};
}

// From a place relative to the observer, in the Earth's own axes.
Luminary seen_from(const GeoOrigin& geo_origin, const Vec3& place) {
  const double latitude = radians(geo_origin.latitude);
  const double longitude = radians(geo_origin.longitude);
  const Vec3 up =
      with_z(Vec2{std::cos(longitude), std::sin(longitude)} * std::cos(latitude), std::sin(latitude));
  const Vec3 east{-std::sin(longitude), std::cos(longitude), 0};
  const Vec3 toward = normalized(place);
  const Vec2 level{dot(toward, east), dot(toward, cross(up, east))};
  const double azimuth = std::atan2(level.x, level.y);
  const double bearing = azimuth + radians(geo_origin.north);
  return {.azimuth = std::fmod(azimuth * ERFA_DR2D + 360, 360),
          .elevation = std::atan2(dot(toward, up), length(level)) * ERFA_DR2D,
          .direction = with_z(Vec2{std::sin(bearing), std::cos(bearing)} * length(level), dot(toward, up)),
          .distance = length(place)};
}

}  // namespace

Sky place_luminaries(const GeoOrigin& geo_origin, double time) {
  // UTC stands in for UT1, from which it differs by under 0.9 s, or 0.004 degrees.
  const double universal = time / ERFA_DAYSEC;
  const double terrestrial = (time + delta_t(time)) / ERFA_DAYSEC;
  double earth[2][3];
  double barycentric[2][3];
  double moon[2][3];
  double turn[3][3];
  double observer[3];
  eraEpv00(unix_epoch, terrestrial, earth, barycentric);
  eraMoon98(unix_epoch, terrestrial, moon);
  eraC2t00b(unix_epoch, terrestrial, unix_epoch, universal, 0, 0, turn);
  eraGd2gc(ERFA_WGS84, radians(geo_origin.longitude), radians(geo_origin.latitude), 0, observer);
  const auto from_observer = [&](const Vec3& celestial) {
    const Vec3 turned{dot(vector_of(turn[0]), celestial), dot(vector_of(turn[1]), celestial),
                      dot(vector_of(turn[2]), celestial)};
    return turned * astronomical_unit - vector_of(observer);
  };

  // Aberration: the sun is seen where it was, relative to the Earth, when the light left it.
  const double light_days = length(vector_of(earth[0])) / ERFA_DC;
  const Vec3 to_sun = from_observer(vector_of(earth[1]) * light_days - vector_of(earth[0]));
  const Vec3 to_moon = from_observer(vector_of(moon[0]));
  // From the Earth's centre, as almanacs give it.
  const double phase_cosine =
      dot(normalized(vector_of(earth[0]) + vector_of(moon[0])), normalized(vector_of(moon[0])));
  return {.time = time,
          .sun = seen_from(geo_origin, to_sun),
          .moon = seen_from(geo_origin, to_moon),
          .moon_fraction = std::clamp((1 + phase_cosine) / 2, 0.0, 1.0)};
}

}  // namespace dtc::environment
