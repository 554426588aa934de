// The coordinates, rasters and soil maps of gdal.h.

#include <dtc/gdal/soil_map.hpp>
#include <dtc/gdal/units.hpp>
#include <dtc/gdal/writers.hpp>

#include "adapters/gdal/c/handles.hpp"

namespace dtc::capi {

/// Pairs all but the classes.
template <>
struct Twin<gdal::SoilMapOptions> {
  using C = dtc_gdal_soil_map_options;
  static void each(auto& own, auto& c, const auto& pair) {
    [[maybe_unused]] auto& [field, layer, crs, classes, ignore_unmapped] = own;
    DTC_RESCAN(DTC_PAIR_FIELD(field, layer, crs, ignore_unmapped))
  }
};

namespace {

dtc_gdal_raster_options default_raster_options() {
  return {
      0, "", "", no_height, no_height, no_height, {no_height, no_height}, gdal::RasterOptions{}.cache_bytes};
}

gdal::SoilMapOptions read_soil_map_options(const dtc_gdal_soil_map_options* given) {
  if (!given) return {};
  const dtc_gdal_soil_map_options c = read_sized(given, defaults<gdal::SoilMapOptions>(), "options");
  auto own = to_own<gdal::SoilMapOptions>(c);
  for (const auto& [value, profile] : items(c.classes, c.class_count, "classes")) {
    if (!own.classes.emplace(not_null(value, "value"), to_own<SoilProfile>(profile)).second)
      refuse({"'classes' has the value '", value, "' twice"});
  }
  return own;
}

}  // namespace

gdal::RasterOptions read_raster_options(const dtc_gdal_raster_options* given) {
  gdal::RasterOptions options;
  if (!given) return options;
  const dtc_gdal_raster_options c = read_sized(given, default_raster_options(), "options");
  auto& [crs, band, vertical_unit, horizontal_unit, nodata, origin, cache_bytes] = options;
  take(crs, c.crs, "crs");
  take(band, c.band, "band");
  vertical_unit = unless_nan(c.vertical_unit);
  horizontal_unit = unless_nan(c.horizontal_unit);
  nodata = unless_nan(c.nodata);
  origin = unless_nan(c.origin);
  cache_bytes = c.cache_bytes;
  return options;
}

}  // namespace dtc::capi

using namespace dtc;
using namespace dtc::capi;

struct dtc_gdal_soil_map {  // NOLINT(readability-identifier-naming)
  SupplyProfiles profiles;
};

dtc_status dtc_gdal_create_georeference(dtc_vec2 origin, double unit, dtc_gdal_georeference** georeference) {
  return make_handle(georeference, "georeference", [&] {
    if (!std::isfinite(origin.x + origin.y)) refuse({"'origin' is not finite"});
    if (!std::isfinite(unit) || unit <= 0) refuse({"'unit' is ", unit, ", and must be above zero"});
    return Result(gdal::Georeference(to_own<Vec2>(origin), unit));
  });
}

void dtc_gdal_destroy_georeference(dtc_gdal_georeference* georeference) {
  delete georeference;
}

dtc_status dtc_gdal_get_georeference_info(const dtc_gdal_georeference* georeference,
                                          dtc_gdal_georeference_info* info, size_t size) {
  return capi::guarded([&] {
    const gdal::Georeference& own = read_georeference(georeference);
    Room(info, size, "info")
        .fill({0, to_c(own.origin()), to_c(own.working_origin()), georeference->working_wkt.c_str()});
  });
}

dtc_status dtc_gdal_to_local(const dtc_gdal_georeference* georeference, dtc_vec2 file, dtc_vec2* local) {
  return capi::guarded([&] {
    return deliver(read_georeference(georeference).to_local(to_own<Vec2>(file)), not_null(local, "local"));
  });
}

dtc_status dtc_gdal_to_file(const dtc_gdal_georeference* georeference, dtc_vec2 local, dtc_vec2* file) {
  return capi::guarded([&] {
    return deliver(read_georeference(georeference).to_file(to_own<Vec2>(local)), not_null(file, "file"));
  });
}

dtc_status dtc_gdal_length_of_unit(const char* name, double* length) {
  return capi::guarded(
      [&] { return deliver(gdal::length_of_unit(not_null(name, "name")), not_null(length, "length")); });
}

dtc_status dtc_gdal_default_raster_options(dtc_gdal_raster_options* options, size_t size) {
  return capi::guarded([&] { Room(options, size, "options").fill(default_raster_options()); });
}

dtc_status dtc_gdal_open_terrain(const char* const* paths, size_t count,
                                 const dtc_gdal_raster_options* options, dtc_gdal_terrain** terrain) {
  return make_handle(terrain, "terrain", [&] {
    note_standard_axes(any_function(dtc_gdal_heights));
    note_standard_axes(any_function(dtc_gdal_triangles));
    return gdal::open_raster_terrain(read_texts<std::filesystem::path>(paths, count, "paths"),
                                     read_raster_options(options));
  });
}

dtc_status dtc_gdal_get_terrain_info(const dtc_gdal_terrain* terrain, dtc_gdal_terrain_info* info,
                                     size_t size) {
  return capi::guarded([&] {
    const auto& [heights, triangles, name, bounds, step, georeference] =
        not_null(terrain, "terrain")->terrain;
    Room(info, size, "info").fill({0, name.c_str(), to_c(bounds), to_c(step), &terrain->georeference});
  });
}

dtc_status dtc_gdal_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count) {
  return capi::guarded([&] {
    return relay(context_of<dtc_gdal_terrain>(terrain, "terrain").terrain.heights, at, heights, count);
  });
}

dtc_status dtc_gdal_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list) {
  return capi::guarded(
      [&] { return relay(context_of<dtc_gdal_terrain>(terrain, "terrain").terrain.triangles, area, list); });
}

void dtc_gdal_destroy_terrain(dtc_gdal_terrain* terrain) {
  delete terrain;
}

dtc_status dtc_gdal_write_post_raster(const char* path, const dtc_gdal_georeference* georeference,
                                      double spacing, const dtc_post_box* boxes, size_t count,
                                      dtc_gdal_read_posts_fn read, void* context) {
  return capi::guarded([&] {
    const Host host{not_null(read, "read"), context};
    const auto ask = [&](const PostBox& posts, std::span<double> values) {
      const dtc_post_box c = to_c(posts);
      return host(&c, values.data(), values.size());
    };
    return gdal::write_post_raster(not_null(path, "path"), read_georeference(georeference), spacing,
                                   borrow<PostBox>(boxes, count, "boxes"), ask);
  });
}

dtc_status dtc_gdal_default_soil_map_options(dtc_gdal_soil_map_options* options, size_t size) {
  return give_defaults<gdal::SoilMapOptions>(options, size, "options");
}

dtc_status dtc_gdal_open_soil_map(const char* path, const dtc_gdal_georeference* georeference,
                                  const dtc_core* core, const dtc_gdal_soil_map_options* options,
                                  dtc_gdal_soil_map** map) {
  return make_handle(map, "map", [&] {
    note_standard_axes(any_function(dtc_gdal_profiles));
    return gdal::open_soil_map(not_null(path, "path"), read_georeference(georeference),
                               not_null(core, "core")->core.soils(), read_soil_map_options(options));
  });
}

dtc_status dtc_gdal_profiles(void* map, const dtc_vec2* at, dtc_soil_profile* profiles, size_t count) {
  return capi::guarded(
      [&] { return relay(context_of<dtc_gdal_soil_map>(map, "map").profiles, at, profiles, count); });
}

void dtc_gdal_destroy_soil_map(dtc_gdal_soil_map* map) {
  delete map;
}
