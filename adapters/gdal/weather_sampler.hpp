#pragma once

#include <map>

#include <dtc/gdal/weather_file.hpp>

#include "adapters/gdal/placement.hpp"
#include "adapters/gdal/weather_field.hpp"

namespace dtc::gdal {

/// The direction in local metres in which a map's y rises, at each of some of its places.
std::vector<Vec2> y_axes(const Crs& map, const Placement& placement, std::span<const Vec2> places);

/// Reads fields at the nodes of a grid's plan.
class WeatherSampler {
 public:
  WeatherSampler(const GriddedWeather& grid, const Georeference& terrain,
                 const std::optional<GeoOrigin>& geo_origin);

  /// A void, or a node outside the file, takes the nearest node's value. Empty if no node has one.
  std::vector<double> values(const Field& field);
  /// Brings the winds of this field and its partner into the local axes.
  void turn(const Field& field, std::vector<double>& u, std::vector<double>& v);

 private:
  /// The nodes in a coordinate system.
  struct Chart {
    std::vector<Vec2> places;
    std::vector<Vec2> y_axes;
  };

  void open(const Field& field);
  const Chart& chart(const Crs& crs);
  void fill_voids(std::vector<double>& values) const;

  Georeference terrain_;
  Vec2 north_{0, 1};  // Where the y axis of `terrain_` points in the host's axes.
  std::vector<Vec2> nodes_;
  std::size_t columns_;
  std::map<std::string, Chart> charts_;  // By WKT.
  Crs globe_;

  // Of the file that is open.
  std::string address_;
  Dataset dataset_;
  Crs crs_;
};

}  // namespace dtc::gdal
