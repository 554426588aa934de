#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>

#include <dtc/gdal/soil_map.hpp>

#include "adapters/gdal/crs.hpp"
#include "adapters/gdal/dataset.hpp"

namespace dtc::gdal {

/// What each class of a map means: the user's table, and then the soils' own names.
class SoilClasses {
 public:
  SoilClasses(std::span<const Soil> soils, const SoilMapOptions& options);

  /// Null if the class is unmapped. The pointer lasts as long as this does.
  const SoilProfile* find(std::string_view value) const;
  /// Refuses the map if any of these is unmapped, unless the user has allowed that.
  void check(const std::set<std::string>& values, std::string_view label) const;

 private:
  std::map<std::string, SoilProfile, std::less<>> table_;
  std::map<std::string, SoilProfile> named_;
  bool ignore_unmapped_;
};

/// A number as a class: whole ones have no point, and a float32 has no more digits than it was given.
std::string class_name(double value);

/// A soil map in its own coordinates. Any thread may call it.
class SoilLayer {
 public:
  virtual ~SoilLayer() = default;
  virtual const Crs& crs() const = 0;
  virtual Box2 bounds() const = 0;
  /// Changes only the profiles of the places that it has a mapped class for.
  virtual void look_up(std::span<const Vec2> places, std::span<SoilProfile> profiles) const = 0;
};

std::unique_ptr<const SoilLayer> read_soil_polygons(GDALDatasetH dataset, const Source& source,
                                                    const SoilClasses& classes,
                                                    const SoilMapOptions& options);
std::unique_ptr<const SoilLayer> open_soil_raster(std::span<const Source> sources, SoilClasses classes,
                                                  const SoilMapOptions& options);

}  // namespace dtc::gdal
