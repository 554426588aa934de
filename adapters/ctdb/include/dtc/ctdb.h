/* A compact terrain store for computer-generated forces, in the manner of ModSAF's CTDB. It is built in
 * memory, and reads none of ModSAF's files. See docs/ctdb.md.
 *
 * The conventions are those of dtc.h. Places are in metres east, north and up. Any thread may make any call
 * but dtc_ctdb_destroy, and no function of the host's runs under the store's lock.
 */
#ifndef DTC_CTDB_H
#define DTC_CTDB_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The store ---- */

typedef struct dtc_ctdb dtc_ctdb;

/* The commands are called only during dtc_ctdb_create. Give heights, triangles or both. */
typedef struct dtc_ctdb_settings {
  size_t size;
  dtc_box2 bounds;      /* The first post stands at `min`, and the last at `max` or within a step beyond. */
  dtc_vec2 spacing;     /* m between posts, 30 by default. */
  uint32_t patch_posts; /* Steps along a patch's side, 16 by default. */
  dtc_soil_id soil;     /* Wherever `profiles` gives no other. By default a core's own, sandy loam. */
  size_t memory_limit;  /* Bytes, 256 MiB by default. */
  dtc_supply_heights_fn heights; /* Sampled at the posts. */
  void* heights_context;
  dtc_supply_triangles_fn triangles; /* Kept as they are. */
  void* triangles_context;
  dtc_supply_profiles_fn profiles; /* May be null. A post keeps the soil of the top stratum. */
  void* profiles_context;
} dtc_ctdb_settings;

dtc_status dtc_ctdb_default_settings(dtc_ctdb_settings* settings, size_t size);
/* Fails with DTC_PENDING if a command does: call it again later. */
dtc_status dtc_ctdb_create(const dtc_ctdb_settings* settings, dtc_ctdb** store);
/* Takes null too. No core or view may use the store any longer. */
void dtc_ctdb_destroy(dtc_ctdb* store);

typedef struct dtc_ctdb_statistics {
  size_t size;
  dtc_box2 bounds; /* From the first post to the last. */
  uint64_t posts, patches;
  uint64_t triangles;    /* That `triangles` gave. */
  uint64_t microterrain; /* Polygons that were inserted since. */
  uint64_t features;
  uint64_t bytes; /* As counted against the limit. */
} dtc_ctdb_statistics;

dtc_status dtc_ctdb_get_statistics(const dtc_ctdb* store, dtc_ctdb_statistics* statistics, size_t size);
/* Fails if the store holds more already. */
dtc_status dtc_ctdb_set_memory_limit(dtc_ctdb* store, size_t bytes);

/* ---- The bridge to a core, which must have the default axes ---- */

/* Makes the store's undisturbed polygons the core's base surface. */
dtc_status dtc_ctdb_supply_ground(dtc_ctdb* store, dtc_core* core);

/* Drops the microterrain, and adds a view whose deltas fill it anew at each dtc_pick_up. `settings` may be
 * null, and its region is cut to the store's bounds. Remove the view before attaching the store again. */
dtc_status dtc_ctdb_attach(dtc_ctdb* store, dtc_core* core, const dtc_view_settings* settings,
                           dtc_view_id* view);

/* Copies the core's features within the store's bounds, and sets the core's command for changed features so
 * that each dtc_update keeps them equal. After DTC_PENDING, call it again. */
dtc_status dtc_ctdb_follow_features(dtc_ctdb* store, dtc_core* core);

/* Its two parts, with a store as their context, for a host that needs that command itself. A felled tree and
 * rubble become obstacles. Anything else that is destroyed, or lies outside the bounds, is removed. The
 * second goes on after a feature fails. */
dtc_status dtc_ctdb_put_core_feature(void* store, const dtc_feature* feature);
dtc_status dtc_ctdb_take_feature_changes(void* store, const dtc_feature* features, const uint32_t* removed,
                                         size_t count);

/* ---- Polygons, on which the bridge is built ---- */

typedef struct dtc_ctdb_polygon {
  uint64_t id;
  dtc_vec3 corners[3]; /* In either winding. Heights are kept as floats. */
  dtc_soil_id soil;
  uint32_t disturbed; /* If not, `soil` does not count, and the posts' soil shows. */
} dtc_ctdb_polygon;

typedef dtc_status (*dtc_ctdb_polygon_fn)(void* context, const dtc_ctdb_polygon* polygon);

/* Calls `take` for each undisturbed polygon that touches the area, and some near it, until it fails. Their
 * ids are below DTC_FIRST_MADE_ID. */
dtc_status dtc_ctdb_base_polygons(const dtc_ctdb* store, dtc_box2 area, dtc_ctdb_polygon_fn take,
                                  void* context);
/* Removes polygons and then inserts others, wholly or not at all. A base polygon that comes back as it was
 * takes no memory. */
dtc_status dtc_ctdb_edit(dtc_ctdb* store, const uint64_t* removed, size_t removed_count,
                         const dtc_ctdb_polygon* inserted, size_t inserted_count);
/* Undoes every edit. */
dtc_status dtc_ctdb_clear_microterrain(dtc_ctdb* store);

/* ---- Attributes of the soils ---- */

/* Mobility flags. The bits from 16 up are the host's own. */
enum {
  DTC_CTDB_IS_ROAD = 1,
  DTC_CTDB_IS_WATER = 2,
  DTC_CTDB_IS_NO_GO = 4,
  DTC_CTDB_IS_WOODED = 8,
  DTC_CTDB_IS_DISTURBED = 16 /* Soil has been dug, heaped or pressed here. */
};

/* A soil starts dry and without flags, and has the material of the standard soil of its number. */
typedef struct dtc_ctdb_attributes {
  size_t size;
  uint32_t material;
  uint32_t flags; /* DTC_CTDB_IS_ */
  double wetness; /* From 0 to 1. */
} dtc_ctdb_attributes;

dtc_status dtc_ctdb_get_attributes(const dtc_ctdb* store, dtc_soil_id soil, dtc_ctdb_attributes* attributes,
                                   size_t size);
dtc_status dtc_ctdb_set_attributes(dtc_ctdb* store, dtc_soil_id soil, const dtc_ctdb_attributes* attributes);

/* ---- Features ---- */

enum { DTC_CTDB_ROAD, DTC_CTDB_BUILDING, DTC_CTDB_TREE, DTC_CTDB_WOOD, DTC_CTDB_WATER, DTC_CTDB_OBSTACLE };

/* A door, a breach or a clearing: the feature is absent from this disc, up to `height` above the ground. */
typedef struct dtc_ctdb_opening {
  dtc_vec2 at;
  double width, height; /* m */
} dtc_ctdb_opening;

/* With a width, the points are a line with round ends, or one is a disc. Without, they are an outline. */
typedef struct dtc_ctdb_feature {
  size_t size;
  uint64_t id;    /* Any but zero. */
  uint32_t kind;  /* DTC_CTDB_ROAD and so on. */
  uint32_t flags; /* DTC_CTDB_IS_ */
  const dtc_vec2* points;
  size_t point_count;
  const size_t*
      part_sizes;    /* Divides the points into several lines, or rings, of which the inner are holes. */
  size_t part_count; /* Zero for one part. */
  double width;      /* m */
  double height;     /* m above the undisturbed ground. A building's roof is level, over its highest point. */
  double underside;  /* m above that ground at which foliage or an obstacle starts. */
  double extinction; /* Each metre within passes exp(-extinction) of the light. Infinity is solid. */
  const dtc_ctdb_opening* openings;
  size_t opening_count;
} dtc_ctdb_feature;

/* Has the flags, sizes and extinction that are usual for the kind. */
dtc_status dtc_ctdb_default_feature(uint32_t kind, dtc_ctdb_feature* feature, size_t size);
/* Takes the place of a feature with the same id. After a failure, nothing has changed. */
dtc_status dtc_ctdb_put_feature(dtc_ctdb* store, const dtc_ctdb_feature* feature);
dtc_status dtc_ctdb_remove_feature(dtc_ctdb* store, uint64_t id);

typedef dtc_status (*dtc_ctdb_feature_fn)(void* context, const dtc_ctdb_feature* feature);

/* Calls `take`, in order of id, for the features in the area and some near it, until it fails. */
dtc_status dtc_ctdb_features(const dtc_ctdb* store, dtc_box2 area, dtc_ctdb_feature_fn take, void* context);

/* ---- Queries. Those of one place fail with DTC_NO_GROUND in a void, and outside the store. ---- */

dtc_status dtc_ctdb_elevation(const dtc_ctdb* store, dtc_vec2 at, double* elevation);
/* Gives NaN where there is no ground. */
dtc_status dtc_ctdb_elevations(const dtc_ctdb* store, const dtc_vec2* at, double* elevations, size_t count);
/* Of the highest surface at or under a place, which may be a bridge's deck. */
dtc_status dtc_ctdb_elevation_under(const dtc_ctdb* store, dtc_vec3 at, double* elevation);

typedef struct dtc_ctdb_ground {
  size_t size;
  double elevation;
  dtc_soil_id soil;
  uint32_t material;
  double wetness;
  uint32_t flags; /* Of the soil and of every feature here. A road lifts water, woods and a soil's no-go. */
  uint32_t feature_kind; /* Of `feature`. */
  uint64_t feature; /* One that covers the place, or zero: first what is no-go, then roads, then by id. */
} dtc_ctdb_ground;

dtc_status dtc_ctdb_soil(const dtc_ctdb* store, dtc_vec2 at, dtc_ctdb_ground* ground, size_t size);

/* A rigid hull on two tracks, or two rows of wheels. */
typedef struct dtc_ctdb_vehicle {
  size_t size;
  dtc_vec2 at;
  double yaw;           /* Radians counter-clockwise from east. */
  double length, width; /* m in plan: of a track on the ground, and between the tracks' middles. */
  double ceiling;       /* It stands on the highest surface under this elevation; for NaN, on the ground. */
} dtc_ctdb_vehicle;

typedef struct dtc_ctdb_placement {
  size_t size;
  dtc_vec3 position;          /* Midway between the tracks' undersides. */
  dtc_quaternion orientation; /* Its axes are x forward, y left and z up. */
  dtc_vec3 normal;
  double pitch, roll; /* Radians, positive with the nose up, and with the left side up. */
  dtc_soil_id soil;   /* Under the middle of the left track. */
  uint32_t flags;     /* All that dtc_ctdb_soil gives under the tracks' ends and middles. */
} dtc_ctdb_placement;

dtc_status dtc_ctdb_default_vehicle(dtc_ctdb_vehicle* vehicle, size_t size);
/* Each track rests on the highest ground under it, and so bridges a ditch. */
dtc_status dtc_ctdb_place_vehicle(const dtc_ctdb* store, const dtc_ctdb_vehicle* vehicle,
                                  dtc_ctdb_placement* placement, size_t size);

enum { DTC_CTDB_NOT_BLOCKED, DTC_CTDB_BLOCKED_BY_TERRAIN, DTC_CTDB_BLOCKED_BY_FEATURE };

typedef struct dtc_ctdb_sight {
  size_t size;
  double visibility; /* 1 if the line is clear, 0 if it is blocked, and between them through foliage. */
  uint32_t blocked;  /* DTC_CTDB_NOT_BLOCKED and so on. */
  uint32_t reserved;
  dtc_vec3 end;     /* Where the line is first blocked, or else its end. */
  uint64_t feature; /* The one that blocks it, or zero. */
} dtc_ctdb_sight;

/* The line is lifted by 1 mm, so that a place on the ground can be seen. Voids hide nothing. */
dtc_status dtc_ctdb_intervisibility(const dtc_ctdb* store, dtc_vec3 from, dtc_vec3 to, dtc_ctdb_sight* sight,
                                    size_t size);
/* The share that shows of a target which stands on `foot` and faces the eye: the mean visibility of 16 rows
 * of 3 places, or of 1 if the width is zero. */
dtc_status dtc_ctdb_exposure(const dtc_ctdb* store, dtc_vec3 eye, dtc_vec3 foot, double width, double height,
                             double* share);

#ifdef __cplusplus
}
#endif

#endif
