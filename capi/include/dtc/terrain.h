/* Ready-made supply commands, which any thread may call. Part of dtc.h. */
#ifndef DTC_TERRAIN_H
#define DTC_TERRAIN_H

#include <dtc/ground.h>
#include <dtc/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_terrain dtc_terrain;

/* Gives NaN for a void. */
typedef double (*dtc_height_fn)(void* context, double x, double y);

/* Heights on a regular lattice. Each square is split from its first node to the opposite one. */
typedef struct dtc_height_array {
  size_t size;
  dtc_vec2 origin; /* Where the first height stands. */
  dtc_vec2 step;   /* From one column, and one row, to the next. Either may be negative. */
  size_t columns, rows;
  const float* heights; /* Row by row. */
  size_t height_count;
} dtc_height_array;

dtc_status dtc_default_height_array(dtc_height_array* array, size_t size);

/* These two make a context for dtc_terrain_heights, */
dtc_status dtc_terrain_from_function(dtc_height_fn height, void* context, dtc_terrain** terrain);
dtc_status dtc_terrain_from_array(const dtc_height_array* array, dtc_terrain** terrain);
/* and these for dtc_terrain_triangles. The second samples heights on a square lattice, `step` apart.
 * `up` is the host's `axes.up`: by default, DTC_AXIS_Z. */
dtc_status dtc_terrain_from_triangles(const dtc_triangle* triangles, size_t count, uint32_t up,
                                      dtc_terrain** terrain);
dtc_status dtc_terrain_from_lattice(dtc_supply_heights_fn heights, void* context, double step, uint32_t up,
                                    dtc_terrain** terrain);

/* Says that it is in metres east, north and up, as what an adapter reads is, whatever a core's axes. Call
 * this before it becomes a command's context. */
dtc_status dtc_terrain_in_standard_axes(dtc_terrain* terrain);

/* As in `dtc_set_supply_heights(core, dtc_terrain_heights, terrain)`. */
dtc_status dtc_terrain_heights(void* terrain, const dtc_vec2* at, double* heights, size_t count);
dtc_status dtc_terrain_triangles(void* terrain, const dtc_box2* area, dtc_triangle_list* list);

/* Takes null too. No command may use the terrain any longer. */
void dtc_destroy_terrain(dtc_terrain* terrain);

#ifdef __cplusplus
}
#endif

#endif
