/* A host's own triangulation for a view. Part of dtc.h. */
#ifndef DTC_MESHER_H
#define DTC_MESHER_H

#include <dtc/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A triangulation of one of the IG's triangles, in plan. The core numbers the vertices; 0, 1 and 2 are the
 * corners, and faces are counter-clockwise. After a failure, the next pick-up makes a new mesher. */
typedef struct dtc_mesher {
  size_t size;
  void* state;
  /* Adds a vertex strictly inside the outline. The face `nearby` holds it, or is close. */
  dtc_status (*insert)(void* state, uint32_t vertex, const dtc_vec2* at, const dtc_face* nearby,
                       dtc_face_list* removed, dtc_face_list* added);
  /* Adds a vertex to the outline, between the neighbours `from` and `to`. */
  dtc_status (*split)(void* state, uint32_t vertex, const dtc_vec2* at, uint32_t from, uint32_t to,
                      dtc_face_list* removed, dtc_face_list* added);
  /* Takes away any vertex but a corner. */
  dtc_status (*remove)(void* state, uint32_t vertex, dtc_face_list* removed, dtc_face_list* added);
  /* Appends each face that touches the area, once; others do no harm. */
  dtc_status (*find)(void* state, const dtc_box2* area, dtc_face_list* faces);
  /* Called once, if the command that made the mesher succeeded. May be null. */
  void (*destroy)(void* state);
} dtc_mesher;

/* Fills in a mesher that holds the one face {0, 1, 2}, with these corners. It starts at zero, but for its
 * size, beyond which nothing may be written. */
typedef dtc_status (*dtc_triangulate_fn)(void* context, const dtc_vec2 corners[3], dtc_mesher* mesher);
dtc_status dtc_set_triangulate(dtc_core* core, dtc_view_id id, dtc_triangulate_fn command, void* context);

#ifdef __cplusplus
}
#endif

#endif
