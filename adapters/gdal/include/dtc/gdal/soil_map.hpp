#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include <dtc/gdal/georeference.hpp>
#include <dtc/ground.hpp>

namespace dtc::gdal {

/// Errors name each field as the scenario key `soil_map.<field>`.
struct SoilMapOptions {
  std::string field;  ///< Polygons: the attribute that holds the class. Not needed if there is only one.
  std::string layer;  ///< A layer's name, or a raster band's number or name. Not needed if there is only one.
  std::string crs;    ///< Takes the place of the map's own. A map with none is in the terrain's.
  /// By class value; a number is spelled in decimals, as "12". A class that names a soil needs no entry.
  std::map<std::string, SoilProfile> classes;
  bool ignore_unmapped = false;  ///< Leaves the default profile under other classes, instead of failing.
};

/// Opens polygons (shapefile, GeoPackage, GeoJSON) or a raster of classes. `soils` is `Core::soils()`.
/// Outside the map, the command leaves profiles as they are. Any thread may call it.
Result<SupplyProfiles> open_soil_map(const std::filesystem::path& path, const Georeference& terrain,
                                     std::span<const Soil> soils, const SoilMapOptions& options = {});

}  // namespace dtc::gdal
