#pragma once

#include <memory>
#include <span>

#include <dtc/gdal/georeference.hpp>

#include "adapters/gdal/crs.hpp"

namespace dtc::gdal {

/// A file's grid is kept as the working coordinates if its scale at the origin is this near to true.
/// UTM is within 0.1 % in its zone; Web Mercator is 0.67 % out even at the equator.
inline constexpr double max_scale_error = 0.005;

/// Converts between a terrain's file coordinates and local metres. Any thread may call it.
class Projection {
 public:
  /// `label` names the file in errors.
  Projection(Crs file, Vec2 origin, std::string_view label);

  /// Places that cannot be converted do not stay finite.
  void to_local(std::span<Vec2> places) const;
  /// Longitudes come within half a turn of the origin's.
  void to_file(std::span<Vec2> places) const;

  /// Whether straight lines stay straight.
  bool linear() const { return !transform_; }
  const Crs& file_crs() const { return file_; }
  const std::string& working_wkt() const { return working_wkt_; }
  Vec2 origin() const { return origin_; }
  Vec2 working_origin() const;

 private:
  Crs file_;
  Vec2 origin_;
  std::string working_wkt_;
  std::unique_ptr<const Transform> transform_;  ///< To a projection that is centred on the origin.
};

Georeference georeference_of(std::shared_ptr<const Projection> projection);
const Projection& projection_of(const Georeference& georeference);

}  // namespace dtc::gdal
