/* The ground: what a host supplies, and what it may ask. Part of dtc.h. */
#ifndef DTC_GROUND_H
#define DTC_GROUND_H

#include <dtc/core.h>
#include <dtc/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Supplying the ground. These commands run on any thread that updates, queries or picks up. ---- */

/* Gives the undisturbed height at each place. The heights start as NaN, which means a void. */
typedef dtc_status (*dtc_supply_heights_fn)(void* context, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_set_supply_heights(dtc_core* core, dtc_supply_heights_fn command, void* context);

/* Appends every triangle that touches the area. On a core, this and the heights replace each other. */
typedef dtc_status (*dtc_supply_triangles_fn)(void* context, const dtc_box2* area, dtc_triangle_list* list);
dtc_status dtc_set_supply_triangles(dtc_core* core, dtc_supply_triangles_fn command, void* context);

/* Gives the strata at each place. The profiles start as the settings' strata. */
typedef dtc_status (*dtc_supply_profiles_fn)(void* context, const dtc_vec2* at, dtc_soil_profile* profiles,
                                             size_t count);
dtc_status dtc_set_supply_profiles(dtc_core* core, dtc_supply_profiles_fn command, void* context);

typedef struct dtc_condition {
  size_t size;
  double wetness;     /* From 0, the soil as it is described, to 1, saturated. */
  double frost_depth; /* m */
} dtc_condition;

/* Adjusts the condition at each place, which starts as the environment's weather has left it. Set the command
 * again when its answers change. */
typedef dtc_status (*dtc_supply_conditions_fn)(void* context, const dtc_vec2* at, dtc_condition* conditions,
                                               size_t count);
dtc_status dtc_set_supply_conditions(dtc_core* core, dtc_supply_conditions_fn command, void* context,
                                     size_t condition_size);

/* Hears, once a frame, of the posts that changed for any reason. */
typedef dtc_status (*dtc_post_boxes_fn)(void* context, const dtc_post_box* boxes, size_t count);
dtc_status dtc_set_ground_changed(dtc_core* core, dtc_post_boxes_fn command, void* context);

/* ---- Queries: any thread ---- */

enum { DTC_PRESENCE_GROUND, DTC_PRESENCE_NONE, DTC_PRESENCE_PENDING };

typedef struct dtc_ground_sample {
  size_t size;
  uint32_t presence; /* DTC_PRESENCE_ */
  dtc_soil_id soil;  /* What lies at the surface now. */
  double height;
  dtc_vec3 normal;
  double change;     /* m above the undisturbed surface */
  double loose;      /* m of loose soil on top */
  double compaction; /* m by which the soil below has been pressed together */
} dtc_ground_sample;

/* These four fail with DTC_NO_GROUND or DTC_PENDING where there is no answer. */
dtc_status dtc_height(const dtc_core* core, dtc_vec2 at, double* height);
dtc_status dtc_normal(const dtc_core* core, dtc_vec2 at, dtc_vec3* normal);
dtc_status dtc_soil_at(const dtc_core* core, dtc_vec2 at, double depth, dtc_soil_id* soil);
dtc_status dtc_sample(const dtc_core* core, dtc_vec2 at, dtc_ground_sample* sample, size_t size);

/* Gives NaN over voids, and where the answer is pending, which the status then says. */
dtc_status dtc_heights(const dtc_core* core, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_samples(const dtc_core* core, const dtc_vec2* at, dtc_ground_sample* samples, size_t count,
                       size_t sample_size);
/* The weather's wetness and frost, as the host's command has adjusted them. */
dtc_status dtc_conditions(const dtc_core* core, const dtc_vec2* at, dtc_condition* conditions, size_t count,
                          size_t condition_size);

/* The standard soils and the host's own. */
dtc_status dtc_soil_count(const dtc_core* core, size_t* count);
dtc_status dtc_get_soil(const dtc_core* core, dtc_soil_id id, dtc_soil* soil, size_t size);
dtc_status dtc_find_soil(const dtc_core* core, const char* name, dtc_soil_id* id);

/* Calls `take` once, with boxes that hold every post that has changed. None is over 16 posts a side. */
dtc_status dtc_changed_posts(const dtc_core* core, dtc_post_boxes_fn take, void* context);
/* Each post's change of height in metres: rows from south to north, each from west to east. */
dtc_status dtc_read_changes(const dtc_core* core, dtc_post_box posts, double* changes, size_t count);

enum { DTC_DIGEST_SIZE = 65 }; /* Room for any digest, and its terminating zero. */

/* Text that is equal on two cores when their ground, their snow and the edits of their features are equal. */
dtc_status dtc_digest(const dtc_core* core, char* digest, size_t size);

#ifdef __cplusplus
}
#endif

#endif
