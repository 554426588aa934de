#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <dtc/feature.hpp>
#include <dtc/gdal/raster_terrain.hpp>

namespace dtc::gdal {

/// Says what a map's objects with certain tags are. A layer's attributes are tags, and so is its name, as
/// "@layer". Case does not matter.
struct FeatureRule {
  enum class Makes : std::uint8_t {
    feature,
    entrance,  ///< To the nearest building or obstacle within half a metre, of `like`'s width and height.
    nothing,
  };

  /// All must hold. "a|b" is either value, and "*" is any but "no" or "false". A rule without tags takes
  /// every object.
  std::map<std::string, std::string> tags;
  /// Its form says which objects the rule takes. A rule for lines takes polygons too: as outlines for an
  /// obstacle, and otherwise as areas. Tags such as `height` and `width` overrule its values.
  Feature like;
  Makes makes = Makes::feature;
};

/// For OpenStreetMap's tags, and for a `kind` attribute that names a `FeatureKind`.
std::vector<FeatureRule> standard_feature_rules();

/// Errors name each field as `features.<field>`.
struct FeatureOptions {
  std::vector<FeatureRule> rules = standard_feature_rules();  ///< The first that fits an object counts.
  std::string layer;                                          ///< Reads only this one, and not all.
  std::string crs;         ///< Takes the place of the map's own. A map with none is in the terrain's.
  Box2 area = everywhere;  ///< Keeps only what touches this, in local metres.
};

/// Reads OSM (XML or PBF), GeoPackage, shapefile or GeoJSON, perhaps compressed or in a folder, into the
/// terrain's local metres. `features_from` makes a command of the result.
Result<std::vector<Feature>> read_features(const std::filesystem::path& path, const Georeference& terrain,
                                           const FeatureOptions& options = {});

struct HeightFeatureOptions {
  /// `building`, or `tree` for trees and woods. Unset, what has a flat or evenly sloping top is a building.
  std::optional<FeatureKind> kind;
  bool above_ground = false;  ///< The raster holds heights above the ground already, and not elevations.
  double min_height = 2;      ///< m
  double widest_tree = 12;    ///< m. A wider canopy is a wood.
  Box2 area = everywhere;     ///< Reads only this, in the terrain's local metres.
  RasterOptions raster;
};

/// Finds buildings, trees and woods where a raster of the surface stands above the terrain.
Result<std::vector<Feature>> read_height_features(const std::filesystem::path& surface,
                                                  const RasterTerrain& terrain,
                                                  const HeightFeatureOptions& options = {});

}  // namespace dtc::gdal
