#pragma once

#include <dtc/gdal/georeference.hpp>

#include "adapters/gdal/projection.hpp"

namespace dtc::gdal {

/// Takes places between a map's coordinates and a terrain's local metres. If either has no place on the
/// Earth, the map is in the terrain's file coordinates. Places that cannot be converted do not stay finite.
class Placement {
 public:
  Placement(const Crs& map, Georeference terrain) : terrain_(std::move(terrain)) {
    const Crs& ours = projection_of(terrain_).file_crs();
    if (ours.on_earth() && map.on_earth() && !equivalent(ours, map)) transform_.emplace(map, ours);
  }

  void to_local(std::span<Vec2> places) const {
    if (transform_) transform_->forward(places);
    projection_of(terrain_).to_local(places);
  }
  void to_map(std::span<Vec2> places) const {
    projection_of(terrain_).to_file(places);
    if (transform_) transform_->inverse(places);
  }

 private:
  Georeference terrain_;
  std::optional<Transform> transform_;
};

}  // namespace dtc::gdal
