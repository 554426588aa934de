// The ready-made supply commands.

#include <dtc/snow.h>
#include <dtc/snow_triangles.hpp>
#include <dtc/terrain.hpp>

#include "capi/commands.hpp"
#include "capi/feature_twins.hpp"
#include "capi/relays.hpp"

using namespace dtc;
using namespace dtc::capi;

/// One of the three is set.
struct dtc_terrain {  // NOLINT(readability-identifier-naming)
  SupplyHeights heights;
  SupplyTriangles triangles;
  SupplyFeatures features;
};

namespace {

dtc_height_array default_array() {
  const auto& [origin, step, columns, rows, heights] = HeightArray{};
  return {sizeof(dtc_height_array), to_c(origin), to_c(step), columns, rows};
}

dtc_terrain terrain_of(const SupplyHeights& heights) {
  return {.heights = heights};
}

dtc_terrain terrain_of(const SupplyTriangles& triangles) {
  return {.triangles = triangles};
}

dtc_terrain terrain_of(const SupplyFeatures& features) {
  return {.features = features};
}

dtc_status make_terrain(dtc_terrain** terrain, const auto& make) {
  return guarded([&] {
    dtc_terrain*& handle = cleared(terrain, "terrain");
    const auto supply = make();
    if (supply) handle = new dtc_terrain(terrain_of(*supply));
    return supply.status();
  });
}

/// The terrain's one command, which must be the one that is asked for.
template <class Supply>
const Supply& supply_of(void* context, Supply dtc_terrain::* wanted) {
  const dtc_terrain& terrain = context_of<dtc_terrain>(context, "terrain");
  if (terrain.*wanted) return terrain.*wanted;
  if (terrain.triangles) refuse({"this terrain holds triangles: use dtc_terrain_triangles"});
  if (terrain.features) refuse({"this terrain holds features: use dtc_terrain_features"});
  refuse({"this terrain holds heights: use dtc_terrain_heights, or dtc_terrain_from_lattice"});
}

}  // namespace

bool capi::is_standard_terrain(AnyFunction function, const void* context) {
  const auto* terrain = static_cast<const dtc_terrain*>(context);
  if (!terrain) return false;
  if (function == any_function(dtc_terrain_heights)) return terrain->heights.has_standard_axes();
  if (function == any_function(dtc_terrain_triangles)) return terrain->triangles.has_standard_axes();
  return function == any_function(dtc_terrain_features) && terrain->features.has_standard_axes();
}

dtc_status dtc_default_height_array(dtc_height_array* array, size_t size) {
  return guarded([&] { Room(array, size, "array").fill(default_array()); });
}

dtc_status dtc_terrain_from_function(dtc_height_fn height, void* context, dtc_terrain** terrain) {
  return make_terrain(
      terrain, [&] { return Result(heights_from(std::bind_front(not_null(height, "height"), context))); });
}

dtc_status dtc_terrain_from_array(const dtc_height_array* array, dtc_terrain** terrain) {
  return make_terrain(terrain, [&] {
    const dtc_height_array c = read_sized(array, default_array(), "array");
    return heights_from(HeightArray{to_own<Vec2>(c.origin), to_own<Vec2>(c.step), c.columns, c.rows,
                                    copy_of(items(c.heights, c.height_count, "heights"))});
  });
}

dtc_status dtc_terrain_from_triangles(const dtc_triangle* triangles, size_t count, uint32_t up,
                                      dtc_terrain** terrain) {
  return make_terrain(terrain, [&] {
    return triangles_from(copy_of(borrow<Triangle>(triangles, count, "triangles")), to_own<Axis>(up, "up"));
  });
}

dtc_status dtc_terrain_from_lattice(dtc_supply_heights_fn heights, void* context, double step, uint32_t up,
                                    dtc_terrain** terrain) {
  return make_terrain(terrain, [&] {
    return triangles_from(supply_heights(not_null(heights, "heights"), context), step,
                          to_own<Axis>(up, "up"));
  });
}

dtc_status dtc_terrain_from_snow(dtc_supply_heights_fn ground, void* ground_context,
                                 dtc_supply_heights_fn cover, void* cover_context, double step,
                                 dtc_terrain** terrain) {
  return make_terrain(terrain, [&] {
    return snow_triangles(supply_heights(not_null(ground, "ground"), ground_context),
                          supply_heights(not_null(cover, "cover"), cover_context), step);
  });
}

dtc_status dtc_terrain_in_standard_axes(dtc_terrain* terrain) {
  return guarded([&] {
    const auto& [heights, triangles, features] = *not_null(terrain, "terrain");
    *terrain = {heights.in_standard_axes(), triangles.in_standard_axes(), features.in_standard_axes()};
  });
}

dtc_status dtc_terrain_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count) {
  return guarded([&] { return relay(supply_of(terrain, &dtc_terrain::heights), at, heights, count); });
}

dtc_status dtc_terrain_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list) {
  return guarded([&] { return relay(supply_of(terrain, &dtc_terrain::triangles), area, list); });
}

dtc_status dtc_terrain_from_features(const dtc_feature* features, size_t count, dtc_terrain** terrain) {
  return make_terrain(terrain, [&] { return features_from(read_features(features, count, "features")); });
}

dtc_status dtc_terrain_features(void* terrain, const dtc_box2* area, dtc_feature_list* list) {
  return guarded([&] {
    const SupplyFeatures& supply = supply_of(terrain, &dtc_terrain::features);
    const Box2 box = to_own<Box2>(*not_null(area, "area"));
    return supply(box, vector_of<Feature>(list));
  });
}

void dtc_destroy_terrain(dtc_terrain* terrain) {
  delete terrain;
}
