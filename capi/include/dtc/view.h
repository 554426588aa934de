/* Views, which any thread may manage. See docs/views.md. Part of dtc.h. */
#ifndef DTC_VIEW_H
#define DTC_VIEW_H

#include <dtc/ground.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One image generator's (IG's) picture of the ground, at one level of detail. */
typedef struct dtc_view_id {
  uint32_t index, generation;
} dtc_view_id;

/* What the IG can afford. Where these conflict, the error gives way. */
typedef struct dtc_budgets {
  size_t size;
  double max_error;          /* m between the mesh and the changed ground, at least 0.001. */
  double error_per_distance; /* The error may grow to this share of the distance from the eye. */
  size_t max_cell_triangles; /* Beyond the IG's own. SIZE_MAX is no limit. */
  size_t max_triangles;      /* The same, in the whole view. */
  double max_time;           /* s for a pick-up, commands included. */
  double idle_time;          /* s of simulated time without change, after which a cell sheds triangles. */
} dtc_budgets;

/* The nodes of an engine's height map. */
typedef struct dtc_height_lattice {
  dtc_vec2 origin, step;
  int64_t columns, rows; /* Zero for no end either way. */
} dtc_height_lattice;

enum { DTC_VIEW_FORM_DELTAS, DTC_VIEW_FORM_HEIGHTS, DTC_VIEW_FORM_MESHES, DTC_VIEW_FORM_SNOW };

typedef struct dtc_view_settings {
  size_t size;
  dtc_box2 region;            /* The view follows the cells that touch this. */
  const dtc_budgets* budgets; /* Null for the defaults. */
  uint32_t form;              /* DTC_VIEW_FORM_ */
  uint32_t on_snow;           /* The IG's triangles or heights are those of the undisturbed snow. */
  double weld;                /* m. Edges of the IG's that miss each other by less move together. */
  double max_wait;            /* s of simulated time after which a pending supply is an error. */
  dtc_height_lattice lattice; /* Only for DTC_VIEW_FORM_HEIGHTS. */
  double snow_step;           /* m between the vertices of undisturbed snow. */
} dtc_view_settings;

/* One of the IG's tiles: those of its triangles whose centre lies in the area, and whose id in the range. */
typedef struct dtc_page {
  size_t size;
  dtc_box2 area;
  uint64_t first, last;
} dtc_page;

typedef struct dtc_pick_up_result {
  size_t size;
  size_t cells;        /* Whose changes it took in. */
  size_t waiting;      /* Cells for which a supply command has yet to give a usable answer. */
  size_t triangles;    /* In the view now, beyond the IG's own. */
  double error;        /* m: the mesh is nowhere further from the ground. */
  uint32_t unfinished; /* Time ran out, and the next pick-up goes on. */
  uint32_t reserved;
} dtc_pick_up_result;

dtc_status dtc_default_budgets(dtc_budgets* budgets, size_t size);
dtc_status dtc_default_view_settings(dtc_view_settings* settings, size_t size);
/* Holds all of the IG's triangles. */
dtc_status dtc_default_page(dtc_page* page, size_t size);

dtc_status dtc_add_view(dtc_core* core, const dtc_view_settings* settings, dtc_view_id* id);
dtc_status dtc_remove_view(dtc_core* core, dtc_view_id id);
dtc_status dtc_set_region(dtc_core* core, dtc_view_id id, dtc_box2 region);
dtc_status dtc_set_budgets(dtc_core* core, dtc_view_id id, const dtc_budgets* budgets);
dtc_status dtc_set_eye(dtc_core* core, dtc_view_id id, dtc_vec3 eye);
/* The IG has dropped a tile, with all that deltas made of it. Say so, and the next, between pick-ups. */
dtc_status dtc_page_out(dtc_core* core, dtc_view_id id, const dtc_page* page);
/* The IG has loaded a tile, or swapped its level of detail, and draws it undisturbed. */
dtc_status dtc_page_in(dtc_core* core, dtc_view_id id, const dtc_page* page);
/* Lowers the view's flags, works within its budgets, and hands the IG the result in one call. */
dtc_status dtc_pick_up(dtc_core* core, dtc_view_id id, dtc_pick_up_result* result, size_t size);

/* Hears of the cells whose flag has gone up. A flag stays up, in silence, until the next pick-up. */
typedef dtc_status (*dtc_cells_changed_fn)(void* context, const dtc_index* cells, size_t count);
dtc_status dtc_set_cells_changed(dtc_core* core, dtc_view_id id, dtc_cells_changed_fn command, void* context);

/* Gives the triangles that the IG draws. */
dtc_status dtc_set_view_triangles(dtc_core* core, dtc_view_id id, dtc_supply_triangles_fn command,
                                  void* context);

typedef struct dtc_surface {
  dtc_soil_id soil;
  uint32_t material;
  float disturbance; /* From 0, untouched, to 1, bare. */
  uint32_t reserved;
} dtc_surface;

/* Adjusts the surface of each new or modified triangle. */
typedef dtc_status (*dtc_choose_material_fn)(void* context, const dtc_triangle* triangle,
                                             dtc_surface* surface);
dtc_status dtc_set_choose_material(dtc_core* core, dtc_view_id id, dtc_choose_material_fn command,
                                   void* context);

typedef struct dtc_mesh_triangle {
  size_t size;
  dtc_triangle triangle;
  uint64_t parent; /* The IG's own triangle that this lies in, or is. */
  dtc_surface surface;
} dtc_mesh_triangle;

/* A step from one whole mesh to the next. No id occurs twice in it. */
typedef struct dtc_delta {
  size_t size;
  const uint64_t* deleted;
  size_t deleted_count;
  const dtc_mesh_triangle* added;
  size_t added_count;
  const dtc_mesh_triangle* modified; /* The same in plan, with new heights, normals or surface. */
  size_t modified_count;
  dtc_box3 bounds; /* Holds all of them, before and after. */
  double error;
} dtc_delta;

/* Edits the IG's database, wholly or not at all. If it fails, the next pick-up offers
 * those changes again. */
typedef dtc_status (*dtc_apply_delta_fn)(void* context, const dtc_delta* delta);
dtc_status dtc_set_apply_delta(dtc_core* core, dtc_view_id id, dtc_apply_delta_fn command, void* context,
                               size_t mesh_triangle_size);

#ifdef __cplusplus
}
#endif

#endif
