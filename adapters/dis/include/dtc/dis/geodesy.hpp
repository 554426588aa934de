#pragma once

#include <memory>
#include <optional>
#include <string>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::dis {

/// Where a terrain lies on the Earth.
struct Placement {
  /// The origin's longitude and latitude in degrees (WGS 84). About it, the map is stereographic.
  std::optional<Vec2> lonlat;
  /// Or a projected system, as "EPSG:32632", WKT or a PROJ string, and the origin's easting and northing in
  /// its units. A raster's `Georeference` gives them as `working_wkt` and `working_origin`.
  std::string crs;
  Vec2 origin;
  /// What the terrain's heights count from, such as "EPSG:5773" for sea level by EGM96. Empty for the
  /// ellipsoid.
  std::string vertical_datum;
  double zero_height = 0;  ///< m above that datum, of the terrain's height of zero.
};

/// Converts between geocentric coordinates and metres east, north and up from a terrain's origin, through
/// PROJ, which fetches nothing. Any thread; copies share their state.
class Geodesy {
 public:
  /// Fails if the datum needs a grid that is not installed.
  static Result<Geodesy> create(const Placement& placement);

  /// Nothing, for a place that the map or the datum does not cover.
  std::optional<Vec3> to_local(const Vec3& geocentric) const;
  std::optional<Vec3> to_geocentric(const Vec3& local) const;

 private:
  class Steps;
  explicit Geodesy(std::shared_ptr<Steps> steps) : steps_(std::move(steps)) {}

  std::shared_ptr<Steps> steps_;
};

}  // namespace dtc::dis
