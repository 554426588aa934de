#include "world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

static double hill(dtc_vec2 at, dtc_vec2 top, double radius) {
  return exp(-pow(hypot(at.x - top.x, at.y - top.y) / radius, 2));
}

static dtc_status supply_heights(void* context, const dtc_vec2* at, double* heights, size_t count) {
  (void)context;
  for (size_t i = 0; i < count; ++i)
    heights[i] = 2 * hill(at[i], (dtc_vec2){160, 40}, 70) + 7 * hill(at[i], (dtc_vec2){-85, 50}, 25);
  return DTC_OK;
}

static void put_features(const world* land) {
  static const dtc_vec2 road[] = {{-200, -5}, {-110, -5}, {-40, 10}, {50, 10}, {120, -20}, {200, -20}};
  static const dtc_vec2 lake[] = {{-25, 42}, {0, 32}, {30, 40}, {45, 80}, {-35, 80}};
  static const dtc_vec2 wood[] = {{-50, -80}, {60, -80}, {45, -62}, {0, -52}, {-40, -60}};
  static const dtc_vec2 barn[] = {{70, -30}, {86, -30}, {86, -20}, {70, -20}};
  static const dtc_vec2 house[] = {{96, -44}, {108, -44}, {108, -34}, {96, -34}};
  static const struct {
    uint32_t kind;
    const dtc_vec2* points;
    size_t point_count;
    double width, height;
  } all[] = {{DTC_FEATURE_ROAD, road, 6, 7, 0},
             {DTC_FEATURE_WATER, lake, 5, 0, 0},
             {DTC_FEATURE_WOOD, wood, 5, 0, 15},
             {DTC_FEATURE_BUILDING, barn, 4, 0, 6},
             {DTC_FEATURE_BUILDING, house, 4, 0, 7}};
  for (size_t i = 0; i < sizeof all / sizeof *all; ++i) {
    dtc_feature feature;
    check(dtc_default_feature(&feature, sizeof feature));
    feature.id = i + 1;
    feature.kind = all[i].kind;
    feature.form = all[i].width > 0 ? DTC_FEATURE_FORM_LINE : DTC_FEATURE_FORM_AREA;
    feature.points = all[i].points;
    feature.point_count = all[i].point_count;
    feature.width = all[i].width;
    feature.height = all[i].height;
    feature.depth = 3;
    feature.trunk_spacing = 2.5;
    feature.extinction = feature.kind == DTC_FEATURE_WOOD ? 0.1 : INFINITY;
    check(dtc_put_features(land->core, &feature, 1));
  }
}

world open_world(void) {
  static const dtc_named_stratum clay = {"heavy-clay", INFINITY}; /* A ditch's walls stand in it. */
  world land;
  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.strata = &clay;
  settings.stratum_count = 1;
  check(dtc_create(&settings, &land.core));

  dtc_ctdb_settings terrain;
  check(dtc_ctdb_default_settings(&terrain, sizeof terrain));
  terrain.bounds = (dtc_box2){{-HALF_WIDTH, -HALF_HEIGHT}, {HALF_WIDTH, HALF_HEIGHT}};
  terrain.spacing = (dtc_vec2){5, 5};
  terrain.heights = supply_heights;
  check(dtc_find_soil(land.core, clay.soil, &terrain.soil));
  check(dtc_ctdb_create(&terrain, &land.store));
  check(dtc_ctdb_supply_ground(land.store, land.core));
  check(dtc_ctdb_attach(land.store, land.core, NULL, &land.view));
  put_features(&land);
  /* The core's features decide routes, and the store's copies, damage included, decide what is seen. */
  check(dtc_ctdb_follow_features(land.store, land.core));

  check(dtc_connect_mobility(land.core, NULL, &land.mobility));
  return land;
}

void close_world(world* land) {
  dtc_destroy_mobility(land->mobility);
  dtc_destroy(land->core);
  dtc_ctdb_destroy(land->store);
}

void finish_digging(const world* land) {
  dtc_statistics counts;
  dtc_pick_up_result picked;
  do {
    check(dtc_update(land->core, 0.1));
    check(dtc_get_statistics(land->core, &counts, sizeof counts));
  } while (counts.pending_work > 0);
  do {
    check(dtc_pick_up(land->core, land->view, &picked, sizeof picked));
  } while (picked.unfinished > 0);
}

dtc_vec3 place_vehicle(const world* land, dtc_vec2 at, double heading) {
  dtc_ctdb_vehicle vehicle;
  dtc_ctdb_placement placement;
  check(dtc_ctdb_default_vehicle(&vehicle, sizeof vehicle));
  vehicle.at = at;
  vehicle.yaw = heading;
  check(dtc_ctdb_place_vehicle(land->store, &vehicle, &placement, sizeof placement));
  return placement.position;
}
