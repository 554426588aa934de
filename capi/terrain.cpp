// The ready-made supply commands.

#include <dtc/terrain.hpp>

#include "capi/commands.hpp"

using namespace dtc;
using namespace dtc::capi;

/// One of the two is set.
struct dtc_terrain {  // NOLINT(readability-identifier-naming)
  SupplyHeights heights;
  SupplyTriangles triangles;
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

dtc_status make_terrain(dtc_terrain** terrain, const auto& make) {
  return guarded([&] {
    dtc_terrain*& handle = cleared(terrain, "terrain");
    const auto supply = make();
    if (supply) handle = new dtc_terrain(terrain_of(*supply));
    return supply.status();
  });
}

const dtc_terrain& terrain_at(void* context) {
  return *static_cast<const dtc_terrain*>(not_null(context, "terrain"));
}

}  // namespace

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

dtc_status dtc_terrain_from_triangles(const dtc_triangle* triangles, size_t count, dtc_terrain** terrain) {
  return make_terrain(
      terrain, [&] { return triangles_from(copy_of(borrow<Triangle>(triangles, count, "triangles"))); });
}

dtc_status dtc_terrain_from_lattice(dtc_supply_heights_fn heights, void* context, double step,
                                    dtc_terrain** terrain) {
  return make_terrain(
      terrain, [&] { return triangles_from(supply_heights(not_null(heights, "heights"), context), step); });
}

dtc_status dtc_terrain_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count) {
  return guarded([&] {
    const SupplyHeights& supply = terrain_at(terrain).heights;
    if (!supply) refuse({"this terrain holds triangles: use dtc_terrain_triangles"});
    return supply(borrow<Vec2>(at, count, "at"), items(heights, count, "heights"));
  });
}

dtc_status dtc_terrain_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list) {
  return guarded([&] {
    const SupplyTriangles& supply = terrain_at(terrain).triangles;
    if (!supply) refuse({"this terrain holds heights: use dtc_terrain_heights, or dtc_terrain_from_lattice"});
    const Box2 box = to_own<Box2>(*not_null(area, "area"));
    return supply(box, vector_of<Triangle>(list));
  });
}

void dtc_destroy_terrain(dtc_terrain* terrain) {
  delete terrain;
}
