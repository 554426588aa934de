#include "adapters/dis/graticule.hpp"

#include "services/base/vector_math.hpp"

namespace dtc::dis {
namespace {

constexpr double equator = 6'378'137;  // m: WGS 84.
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricity2 = flattening * (2 - flattening);

double normal_radius(double latitude) {
  return equator / std::sqrt(1 - eccentricity2 * square(std::sin(latitude)));
}

}  // namespace

Vec2 Bearings::to_local(Vec2 vector) const {
  return north * vector.y - left_of(north) * vector.x;
}

Vec2 Bearings::to_true(Vec2 vector) const {
  return {cross(vector, north), dot(vector, north)};
}

std::optional<Bearings> bearings_at(const Geodesy& geodesy, Vec2 local) {
  const std::optional<Vec3> place = geodesy.to_geocentric(with_z(local, 0));
  if (!place) return std::nullopt;
  const double across = length(plan(*place));
  const double longitude = std::atan2(place->y, place->x);
  double latitude = std::atan2(place->z, across * (1 - eccentricity2));
  for (int i = 0; i < 3; ++i)
    latitude = std::atan2(place->z + eccentricity2 * normal_radius(latitude) * std::sin(latitude), across);
  const double sine = std::sin(latitude);
  const double height =
      across * std::cos(latitude) + place->z * sine - square(equator) / normal_radius(latitude);
  const std::optional<Vec3> ahead = geodesy.to_local(
      *place + Vec3{-sine * std::cos(longitude), -sine * std::sin(longitude), std::cos(latitude)});
  if (!ahead) return std::nullopt;
  const Vec2 north = plan(*ahead) - local;
  return Bearings{
      {latitude / radians(1), longitude / radians(1), height}, local, north * (1 / length(north))};
}

std::optional<Bearings> bearings_of(const Geodesy& geodesy, double latitude, double longitude) {
  const double radius = normal_radius(radians(latitude));
  const double across = radius * std::cos(radians(latitude));
  const std::optional<Vec3> local =
      geodesy.to_local({across * std::cos(radians(longitude)), across * std::sin(radians(longitude)),
                        radius * (1 - eccentricity2) * std::sin(radians(latitude))});
  return local ? bearings_at(geodesy, plan(*local)) : std::nullopt;
}

}  // namespace dtc::dis
