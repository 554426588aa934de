/* Joins the store to a core with the two commands that an image generator sets. It uses only public calls,
 * so it is the model for a host's own store: put that store's calls in the place of the dtc_ctdb_ ones. */

#include <stdlib.h>

#include <dtc/ctdb.h>

/* ---- From the store to the core: the undisturbed polygons, each under an id that lasts. ---- */

static dtc_status append_polygon(void* list, const dtc_ctdb_polygon* polygon) {
  dtc_triangle triangle = {0};
  triangle.id = polygon->id;
  for (int i = 0; i < 3; ++i) triangle.vertices[i].position = polygon->corners[i];
  return dtc_append_triangles(list, &triangle, 1);
}

static dtc_status supply_triangles(void* store, const dtc_box2* area, dtc_triangle_list* list) {
  return dtc_ctdb_base_polygons(store, *area, append_polygon, list);
}

/* ---- From the core to the store: a delta, as one edit. If that fails, the core offers it again. ---- */

static dtc_ctdb_polygon polygon_of(const dtc_mesh_triangle* from) {
  dtc_ctdb_polygon polygon;
  polygon.id = from->triangle.id;
  for (int i = 0; i < 3; ++i) polygon.corners[i] = from->triangle.vertices[i].position;
  polygon.soil = from->surface.soil;
  polygon.disturbed = from->surface.disturbance > 0;
  return polygon;
}

static dtc_status apply_delta(void* store, const dtc_delta* delta) {
  /* A modified triangle is removed and inserted. One item more keeps malloc from being asked for nothing. */
  uint64_t* removed = malloc((delta->deleted_count + delta->modified_count + 1) * sizeof *removed);
  dtc_ctdb_polygon* inserted = malloc((delta->added_count + delta->modified_count + 1) * sizeof *inserted);
  dtc_status status;
  if (removed && inserted) {
    size_t removals = 0, insertions = 0;
    for (size_t i = 0; i < delta->deleted_count; ++i) removed[removals++] = delta->deleted[i];
    for (size_t i = 0; i < delta->added_count; ++i) inserted[insertions++] = polygon_of(&delta->added[i]);
    for (size_t i = 0; i < delta->modified_count; ++i) {
      removed[removals++] = delta->modified[i].triangle.id;
      inserted[insertions++] = polygon_of(&delta->modified[i]);
    }
    status = dtc_ctdb_edit(store, removed, removals, inserted, insertions);
  } else {
    status = dtc_fail(DTC_INTERNAL, "out of memory");
  }
  free(removed);
  free(inserted);
  return status;
}

/* ---- Setting the commands ---- */

dtc_status dtc_ctdb_supply_ground(dtc_ctdb* store, dtc_core* core) {
  if (!store) return dtc_fail(DTC_INVALID_ARGUMENT, "'store' is null");
  return dtc_set_supply_triangles(core, supply_triangles, store);
}

static dtc_box2 cut_to(dtc_box2 box, dtc_box2 bounds) {
  if (box.min.x < bounds.min.x) box.min.x = bounds.min.x;
  if (box.min.y < bounds.min.y) box.min.y = bounds.min.y;
  if (box.max.x > bounds.max.x) box.max.x = bounds.max.x;
  if (box.max.y > bounds.max.y) box.max.y = bounds.max.y;
  return box;
}

dtc_status dtc_ctdb_attach(dtc_ctdb* store, dtc_core* core, const dtc_view_settings* settings,
                           dtc_view_id* view) {
  dtc_view_settings defaults;
  dtc_ctdb_statistics held;
  dtc_status status = dtc_default_view_settings(&defaults, sizeof defaults);
  if (!settings) settings = &defaults;
  if (!status) status = dtc_ctdb_get_statistics(store, &held, sizeof held);
  if (!status) status = dtc_add_view(core, settings, view);
  if (status) return status;

  /* The view follows only ground for which the store has polygons, and starts from their undisturbed state.
   */
  if (settings->size > offsetof(dtc_view_settings, region))
    held.bounds = cut_to(settings->region, held.bounds);
  status = dtc_set_region(core, *view, held.bounds);
  if (!status) status = dtc_set_view_triangles(core, *view, supply_triangles, store);
  if (!status) status = dtc_set_apply_delta(core, *view, apply_delta, store, sizeof(dtc_mesh_triangle));
  if (!status) status = dtc_ctdb_clear_microterrain(store);
  if (status) dtc_remove_view(core, *view);
  return status;
}
