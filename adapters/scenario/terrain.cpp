#include "adapters/scenario/terrain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <dtc/gdal/raster_terrain.hpp>
#include <dtc/gdal/soil_map.hpp>
#include <dtc/terrain.hpp>

#include "adapters/gdal/call.hpp"
#include "adapters/gdal/projection.hpp"
#include "adapters/scenario/coast.hpp"
#include "adapters/scenario/valley.hpp"
#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

/// A square about (0, 0) in its own coordinates.
struct Builtin {
  std::string_view name;
  double side;           ///< m
  double triangle_size;  ///< m
  double (*height)(Vec2 at);
  Result<SupplyProfiles> (*profiles)(Vec2 origin, std::span<const Soil> soils);
  SupplyFeatures (*features)(Vec2 origin);
  Lake (*lake)(Vec2 origin);
};

constexpr std::array builtins{
    Builtin{"flat", 1e6, 10, [](Vec2) { return 0.0; }, nullptr, nullptr, nullptr},
    Builtin{"valley", valley::side, 4, valley::height, valley::profiles, valley::features, valley::lake},
    Builtin{"coast", coast::side, 4, coast::height, coast::profiles, nullptr, nullptr},
};

Status refuse_options(std::string_view kind, std::initializer_list<std::pair<std::string_view, bool>> given) {
  for (const auto& [key, is_given] : given) {
    if (is_given) return fail(ErrorCode::invalid_argument, {"terrain.", key, " does not apply to ", kind});
  }
  return {};
}

Result<Terrain> open_builtin(const TerrainSource& source) {
  const auto* builtin = std::ranges::find(builtins, source.builtin, &Builtin::name);
  if (builtin == builtins.end()) {
    return fail(ErrorCode::invalid_argument, {"there is no built-in terrain '", source.builtin, "'"});
  }
  const Status fits =
      refuse_options("a built-in terrain", {{"crs", !source.crs.empty()},
                                            {"band", !source.band.empty()},
                                            {"vertical_unit", source.vertical_unit.has_value()},
                                            {"horizontal_unit", source.horizontal_unit.has_value()},
                                            {"nodata", source.nodata.has_value()},
                                            {"up", source.up.has_value()}});
  if (!fits) return fits.error();
  const Vec2 origin = source.origin.value_or(Vec2{});
  Terrain terrain{.name = fmt::format("{} at {},{}", builtin->name, origin.x, origin.y),
                  .triangle_size = builtin->triangle_size,
                  .bounds = around(origin * -1, builtin->side / 2),
                  .georeference = gdal::Georeference(origin)};
  terrain.heights = heights_from([builtin, origin](double x, double y) {
    const Vec2 at = origin + Vec2{x, y};
    return std::max(std::abs(at.x), std::abs(at.y)) <= builtin->side / 2 ? builtin->height(at) : no_height;
  });
  Result<SupplyTriangles> triangles = triangles_from(terrain.heights, builtin->triangle_size);
  if (!triangles) return triangles.error();
  terrain.triangles = *std::move(triangles);
  if (builtin->profiles) terrain.profiles = std::bind_front(builtin->profiles, origin);
  if (builtin->features) terrain.features = builtin->features(origin);
  if (builtin->lake) terrain.lakes = {builtin->lake(origin)};
  return terrain;
}

Result<Terrain> open_mesh(const TerrainSource& source) {
  if (source.files.size() > 1) {
    return fail(ErrorCode::invalid_argument, {"only rasters can be tiles: give one mesh as the terrain"});
  }
  const Status fits = refuse_options(
      "a mesh",
      {{"crs", !source.crs.empty()}, {"band", !source.band.empty()}, {"nodata", source.nodata.has_value()}});
  if (!fits) return fits.error();
  Result<assimp::MeshTerrain> mesh =
      assimp::open_mesh_terrain(source.files[0], {.up = source.up,
                                                  .horizontal_unit = source.horizontal_unit,
                                                  .vertical_unit = source.vertical_unit,
                                                  .origin = source.origin});
  if (!mesh) return mesh.error();
  const Vec2 size = mesh->bounds.max - mesh->bounds.min;
  const double triangle_size = std::sqrt(2 * size.x * size.y / static_cast<double>(mesh->triangles.size()));
  Result<SupplyTriangles> triangles = triangles_from(std::move(mesh->triangles));
  if (!triangles) return triangles.error();
  return Terrain{.name = mesh->name,
                 .triangles = *std::move(triangles),
                 .triangle_size = triangle_size,
                 .bounds = mesh->bounds,
                 .georeference = gdal::Georeference(mesh->origin, mesh->unit)};
}

Result<Terrain> open_raster(const TerrainSource& source) {
  if (const Status fits = refuse_options("a raster", {{"up", source.up.has_value()}}); !fits)
    return fits.error();
  const Result<gdal::RasterTerrain> raster =
      gdal::open_raster_terrain(source.files, {.crs = source.crs,
                                               .band = source.band,
                                               .vertical_unit = source.vertical_unit,
                                               .horizontal_unit = source.horizontal_unit,
                                               .nodata = source.nodata,
                                               .origin = source.origin});
  if (!raster) return raster.error();
  return Terrain{.name = raster->name,
                 .heights = raster->heights,
                 .triangles = raster->triangles,
                 .triangle_size = std::sqrt(raster->step.x * raster->step.y),
                 .bounds = raster->bounds,
                 .georeference = raster->georeference};
}

Result<Terrain> open_unplaced(const TerrainSource& source) {
  if (!source.builtin.empty()) return open_builtin(source);
  if (source.files.empty()) {
    return fail(ErrorCode::invalid_argument,
                {"the scenario has no terrain: set terrain.file or terrain.builtin, or give --terrain"});
  }
  return std::ranges::any_of(source.files, assimp::is_mesh_file) ? open_mesh(source) : open_raster(source);
}

Status place_on_earth(Terrain& terrain, Vec2 lonlat) {
  if (!terrain.georeference.working_wkt().empty()) {
    return fail(ErrorCode::invalid_argument,
                {"terrain.lonlat does not apply to a raster with a coordinate system: use terrain.origin"});
  }
  terrain.name += fmt::format(" placed at {},{}", lonlat.x, lonlat.y);
  return gdal::guarded([&] {
    terrain.georeference = gdal::georeference_of(std::make_shared<const gdal::Projection>(
        gdal::crs_from_setting("EPSG:4326", "terrain.lonlat"), lonlat, "terrain.lonlat"));
    return Status{};
  });
}

Result<SupplyProfiles> open_soil_map(const SoilMapSource& map, const Terrain& terrain,
                                     std::span<const Soil> soils) {
  gdal::SoilMapOptions options{
      .field = map.field, .layer = map.layer, .crs = map.crs, .ignore_unmapped = map.ignore_unmapped};
  for (const auto& [key, strata] : map.classes) {
    const Result<SoilProfile> profile = profile_of(strata, soils);
    if (!profile) return profile.error();
    options.classes[key] = *profile;
  }
  return gdal::open_soil_map(map.file, terrain.georeference, soils, options);
}

}  // namespace

std::span<const std::string_view> builtin_terrains() {
  static constexpr auto names = [] {
    std::array<std::string_view, builtins.size()> result;
    std::ranges::transform(builtins, result.begin(), &Builtin::name);
    return result;
  }();
  return names;
}

Status supply(const Terrain& terrain, Core& core) {
  return first_failure(
      {terrain.heights ? core.set_command(terrain.heights) : core.set_command(terrain.triangles),
       core.set_command(terrain.features)});
}

Result<Terrain> open_terrain(const TerrainSource& source) {
  Result<Terrain> terrain = open_unplaced(source);
  if (!terrain || !source.lonlat) return terrain;
  if (const Status placed = place_on_earth(*terrain, *source.lonlat); !placed) return placed.error();
  return terrain;
}

SupplyConditions FixedCondition::command() const {
  return SupplyConditions([fixed = *this](std::span<const Vec2>, std::span<Condition> conditions) {
    for (Condition& each : conditions)
      each = {fixed.wetness.value_or(each.wetness), fixed.frost_depth.value_or(each.frost_depth)};
  });
}

Result<SoilProfile> profile_of(std::span<const NamedStratum> strata, std::span<const Soil> soils) {
  const auto count = static_cast<std::uint32_t>(strata.size());
  if (const Status fits = check_range("the number of strata", count, 1, max_strata); !fits)
    return fits.error();
  SoilProfile profile{.count = count};
  for (std::size_t i = 0; i < strata.size(); ++i) {
    const auto soil = std::ranges::find(soils, strata[i].soil, &Soil::name);
    if (soil == soils.end())
      return fail(ErrorCode::invalid_argument, {"there is no soil '", strata[i].soil, "'"});
    profile.strata.at(i) = {static_cast<SoilId>(soil - soils.begin()), strata[i].thickness};
  }
  return profile;
}

Result<SupplyProfiles> zoned_profiles(std::span<const std::vector<NamedStratum>> strata,
                                      std::span<const Soil> soils,
                                      const std::function<std::size_t(Vec2)>& zone_at) {
  std::vector<SoilProfile> by_zone;
  for (const auto& names : strata) {
    const Result<SoilProfile> profile = profile_of(names, soils);
    if (!profile) return profile.error();
    by_zone.push_back(*profile);
  }
  return SupplyProfiles([zone_at, by_zone](std::span<const Vec2> at, std::span<SoilProfile> found) {
    std::ranges::transform(at, found.begin(), [&](Vec2 place) { return by_zone[zone_at(place)]; });
  });
}

Result<SupplyProfiles> open_profiles(const Scenario& scenario, const Terrain& terrain,
                                     std::span<const NamedStratum> fallback, std::span<const Soil> soils) {
  const Result<SoilProfile> plain = profile_of(scenario.strata.empty() ? fallback : scenario.strata, soils);
  if (!plain) return plain.error();
  Result<SupplyProfiles> own = SupplyProfiles();
  if (terrain.profiles && scenario.strata.empty()) own = terrain.profiles(soils);
  if (!own) return own;
  Result<SupplyProfiles> mapped = SupplyProfiles();
  if (scenario.soil_map) mapped = open_soil_map(*scenario.soil_map, terrain, soils);
  if (!mapped) return mapped;
  return SupplyProfiles([plain = *plain, own = *own, mapped = *mapped](std::span<const Vec2> at,
                                                                       std::span<SoilProfile> profiles) {
    std::ranges::fill(profiles, plain);
    const Status status = own(at, profiles);
    return status ? mapped(at, profiles) : status;
  });
}

}  // namespace dtc::scenario
