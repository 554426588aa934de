/* A view as a height map, or as a mesh for each cell. If one of these commands fails, the next pick-up
 * offers those changes again. See docs/height-maps.md.
 * Part of dtc.h. */
#ifndef DTC_VIEW_FORMS_H
#define DTC_VIEW_FORMS_H

#include <dtc/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_height_node {
  size_t size;
  double height;    /* NaN in a void. */
  float change;     /* m above the undisturbed surface */
  float compaction; /* m */
  dtc_surface surface;
} dtc_height_node;

typedef struct dtc_height_rectangle {
  int64_t column, row; /* Of its first node. */
  int64_t columns, rows;
  const dtc_height_node* nodes; /* Row by row. */
} dtc_height_rectangle;

/* Copies rectangles into the engine's height map, in order: they may overlap. */
typedef dtc_status (*dtc_apply_heights_fn)(void* context, const dtc_height_rectangle* rectangles,
                                           size_t count);
dtc_status dtc_set_apply_heights(dtc_core* core, dtc_view_id id, dtc_apply_heights_fn command, void* context,
                                 size_t node_size);

typedef struct dtc_indexed_triangle {
  size_t size;
  uint32_t corners[3]; /* Places in the mesh's vertices. */
  uint32_t reserved;
  uint64_t id, parent;
  dtc_surface surface;
} dtc_indexed_triangle;

/* All that takes the place of the IG's triangles whose centre lies in one cell. */
typedef struct dtc_cell_mesh {
  size_t size;
  dtc_index cell;
  const dtc_vertex* vertices;
  size_t vertex_count;
  const dtc_indexed_triangle* triangles;
  size_t triangle_count;
  dtc_box3 bounds;
  uint32_t whole;    /* If not, only the parents named are replaced. */
  uint32_t restored; /* These are the IG's own triangles again, and the view forgets the cell. */
} dtc_cell_mesh;

/* Replaces the meshes of these cells, all or none. */
typedef dtc_status (*dtc_apply_meshes_fn)(void* context, const dtc_cell_mesh* meshes, size_t count);
dtc_status dtc_set_apply_meshes(dtc_core* core, dtc_view_id id, dtc_apply_meshes_fn command, void* context,
                                size_t mesh_size, size_t triangle_size);

#ifdef __cplusplus
}
#endif

#endif
