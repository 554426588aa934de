#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <dtc/core.hpp>
#include <dtc/gdal/georeference.hpp>

#include "adapters/scenario/scenario.hpp"
#include "adapters/scenario/scenery.hpp"

namespace dtc::scenario {

/// A terrain of any kind, in metres from its origin.
struct Terrain {
  std::string name;
  SupplyHeights heights;      ///< The cores' base surface. If it is empty, the triangles are.
  SupplyTriangles triangles;  ///< What the IG draws.
  double triangle_size = 1;   ///< m along a typical triangle's short side.
  Box2 bounds;
  gdal::Georeference georeference;
  /// For a terrain with soils of its own: makes the command, given a core's soils.
  std::function<Result<SupplyProfiles>(std::span<const Soil>)> profiles;
  SupplyFeatures features;  ///< Undamaged. It is empty if there are none.
  std::vector<Lake> lakes;  ///< Some of those.
};

std::span<const std::string_view> builtin_terrains();

/// Fails if the source has an option that its kind of terrain would ignore.
Result<Terrain> open_terrain(const TerrainSource& source);

/// Adds the features of a scenario's files, and those that it writes without a time, to the terrain's own.
Status add_features(Terrain& terrain, const Scenario& scenario, std::vector<std::string>& warnings);

/// Sets the commands that supply its surface and its features.
Status supply(const Terrain& terrain, Core& core);

/// Strata by name, as ids among a core's soils.
Result<SoilProfile> profile_of(std::span<const NamedStratum> strata, std::span<const Soil> soils);

/// For a built-in terrain. `zone_at` gives a place's index among the strata.
Result<SupplyProfiles> zoned_profiles(std::span<const std::vector<NamedStratum>> strata,
                                      std::span<const Soil> soils,
                                      const std::function<std::size_t(Vec2)>& zone_at);

/// The strata by place: the soil map's, over the scenario's or else the terrain's own, over `fallback`.
Result<SupplyProfiles> open_profiles(const Scenario& scenario, const Terrain& terrain,
                                     std::span<const NamedStratum> fallback, std::span<const Soil> soils);

}  // namespace dtc::scenario
