/* Features. Sizes are in metres, and heights are above the undisturbed ground. See docs/features.md.
 * Part of dtc.h. */
#ifndef DTC_FEATURE_H
#define DTC_FEATURE_H

#include <dtc/terrain.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Chosen by whoever makes the feature, and the same on every machine. Never zero. */
typedef uint64_t dtc_feature_id;

enum {
  DTC_FEATURE_ROAD,     /* A line or an area. */
  DTC_FEATURE_BUILDING, /* An area. */
  DTC_FEATURE_TREE,     /* A point. */
  DTC_FEATURE_WOOD,     /* An area, or a line for a row of trees. */
  DTC_FEATURE_WATER,    /* A line or an area. */
  DTC_FEATURE_OBSTACLE  /* Of any form. */
};

enum { DTC_FEATURE_FORM_POINT, DTC_FEATURE_FORM_LINE, DTC_FEATURE_FORM_AREA };

/* A gap in a feature: all of it that is within half of `width` of a place, from the ground up to `height`. */
typedef struct dtc_opening {
  dtc_vec2 at;
  double width, height;
} dtc_opening;

typedef struct dtc_ring {
  const dtc_vec2* points;
  size_t point_count;
} dtc_ring;

/* What damage has done. All zero is none. */
typedef struct dtc_feature_state {
  uint32_t destroyed; /* A tree lies on the ground, a building is rubble, and any other feature is gone. */
  uint32_t reserved;
  double fall_direction;       /* Of a tree, in radians counter-clockwise from east. */
  const dtc_opening* breaches; /* A core does not keep their order. */
  size_t breach_count;
} dtc_feature_state;

/* Those in one array all have one size. */
typedef struct dtc_feature {
  size_t size;
  dtc_feature_id id;
  uint32_t kind; /* DTC_FEATURE_ */
  uint32_t form; /* DTC_FEATURE_FORM_ */
  const dtc_vec2* points;
  size_t point_count;
  const dtc_ring* holes; /* Of an area. */
  size_t hole_count;
  double width; /* Of a line or a point. A tree's is its crown's. */
  double height;
  double depth;                 /* Of water. */
  double trunk;                 /* Of a tree or a wood: a trunk's diameter. */
  double trunk_spacing;         /* Of a wood. */
  double crown_base;            /* The height at which foliage starts. */
  double extinction;            /* d metres of foliage or an obstacle pass exp(-extinction d) of the light. */
  double speed_limit;           /* Of a road, in m/s. */
  uint32_t paved, bridge;       /* Of a road. */
  const dtc_opening* entrances; /* Of a building, or gates in an obstacle. */
  size_t entrance_count;
  dtc_feature_state state;
} dtc_feature;

dtc_status dtc_default_feature(dtc_feature* feature, size_t size);
/* Names the first value that makes no sense. */
dtc_status dtc_validate_feature(const dtc_feature* feature);
/* Holds all of it, standing or fallen. */
dtc_status dtc_feature_extent(const dtc_feature* feature, dtc_box2* extent);

typedef struct dtc_feature_list dtc_feature_list;
dtc_status dtc_append_features(dtc_feature_list* list, const dtc_feature* features, size_t count);

/* Appends every feature that touches the area, whole; others do no harm. It runs on any thread that asks. */
typedef dtc_status (*dtc_supply_features_fn)(void* context, const dtc_box2* area, dtc_feature_list* list);
dtc_status dtc_set_supply_features(dtc_core* core, dtc_supply_features_fn command, void* context);

/* As in `dtc_set_supply_features(core, dtc_terrain_features, terrain)`. */
dtc_status dtc_terrain_from_features(const dtc_feature* features, size_t count, dtc_terrain** terrain);
dtc_status dtc_terrain_features(void* terrain, const dtc_box2* area, dtc_feature_list* list);

/* These three overrule the supply command. An edit holds at once, replicates and is saved. The first adds or
 * replaces all of the features, or none. */
dtc_status dtc_put_features(dtc_core* core, const dtc_feature* features, size_t count);
dtc_status dtc_remove_features(dtc_core* core, const dtc_feature_id* ids, size_t count);
dtc_status dtc_set_feature_states(dtc_core* core, const dtc_feature_id* ids, const dtc_feature_state* states,
                                  size_t count);

/* Calls `take` for each feature whose extent touches the area, in the order of their ids, until it fails.
 * The answer may be pending. Any thread. */
typedef dtc_status (*dtc_feature_fn)(void* context, const dtc_feature* feature);
dtc_status dtc_features(const dtc_core* core, dtc_box2 area, dtc_feature_fn take, void* context);

/* Hears, once a frame, of the features that were put, removed, damaged or brought back, here or at a peer.
 * Of one that is removed, or was never supplied to this core, only the id and the state hold. */
typedef dtc_status (*dtc_features_changed_fn)(void* context, const dtc_feature* features,
                                              const uint32_t* removed, size_t count);
dtc_status dtc_set_features_changed(dtc_core* core, dtc_features_changed_fn command, void* context,
                                    size_t feature_size);

#ifdef __cplusplus
}
#endif

#endif
