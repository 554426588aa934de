#pragma once

#include <memory>
#include <string>

#include <dtc/geometry.hpp>
#include <dtc/result.hpp>

namespace dtc::gdal {

class Projection;

/// Ties together a terrain's three sets of coordinates. Copies share their state; any thread may call them.
/// - File coordinates are the file's own, in its units, with longitude before latitude.
/// - Working coordinates are metres east and north on a grid of true scale: the file's, if it is one.
/// - Local coordinates are working coordinates less those of the origin. A core works in these.
class Georeference {
 public:
  /// For a terrain with no coordinate system, such as a mesh. Its x is east and its y north, in units that
  /// are `unit` metres long.
  explicit Georeference(Vec2 origin = {}, double unit = 1);

  Result<Vec2> to_local(Vec2 file) const;
  Result<Vec2> to_file(Vec2 local) const;

  /// In file coordinates.
  Vec2 origin() const;
  /// In working coordinates.
  Vec2 working_origin() const;
  /// The working coordinate system as WKT, or nothing if the terrain has no place on the Earth.
  std::string working_wkt() const;

 private:
  friend Georeference georeference_of(std::shared_ptr<const Projection> projection);
  friend const Projection& projection_of(const Georeference& georeference);
  explicit Georeference(std::shared_ptr<const Projection> projection);

  std::shared_ptr<const Projection> projection_;
};

}  // namespace dtc::gdal
