/* Keeps the store's features equal to a core's. Like bridge.c, it uses only public calls. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <dtc/ctdb.h>

/* By DTC_FEATURE_. */
static const uint32_t kinds[] = {DTC_CTDB_ROAD, DTC_CTDB_BUILDING, DTC_CTDB_TREE,
                                 DTC_CTDB_WOOD, DTC_CTDB_WATER,    DTC_CTDB_OBSTACLE};
static const double rubble_share = 0.1; /* As in <dtc/feature.hpp>. */

static dtc_status forget(dtc_ctdb* store, dtc_feature_id id) {
  const dtc_status status = dtc_ctdb_remove_feature(store, id);
  return status == DTC_STALE_ID ? DTC_OK : status;
}

static dtc_status put_felled(dtc_ctdb* store, const dtc_feature* tree, dtc_ctdb_feature made) {
  const dtc_vec2 foot = tree->points[0];
  const double angle = tree->state.fall_direction;
  const dtc_vec2 ends[] = {foot, {foot.x + tree->height * cos(angle), foot.y + tree->height * sin(angle)}};
  made.points = ends;
  made.point_count = 2;
  made.width = made.height = fmax(tree->trunk, 0.01);
  return dtc_ctdb_put_feature(store, &made);
}

/* The store has all rings in one array, and entrances and breaches in another. */
static dtc_status put_whole(dtc_ctdb* store, const dtc_feature* from, dtc_ctdb_feature made) {
  const size_t entrances = from->state.destroyed ? 0 : from->entrance_count;
  const size_t breaches = from->state.destroyed ? 0 : from->state.breach_count;
  size_t total = from->point_count;
  for (size_t i = 0; i < from->hole_count; ++i) total += from->holes[i].point_count;
  dtc_vec2* points = malloc(total * sizeof *points);
  size_t* sizes = malloc((from->hole_count + 1) * sizeof *sizes);
  dtc_ctdb_opening* openings = malloc((entrances + breaches + 1) * sizeof *openings);
  dtc_status status;
  if (points && sizes && openings) {
    for (size_t part = 0; part <= from->hole_count; ++part) {
      const dtc_ring ring = part == 0 ? (dtc_ring){from->points, from->point_count} : from->holes[part - 1];
      for (size_t i = 0; i < ring.point_count; ++i) points[made.point_count++] = ring.points[i];
      sizes[made.part_count++] = ring.point_count;
    }
    for (size_t i = 0; i < entrances + breaches; ++i) {
      const dtc_opening gap = i < entrances ? from->entrances[i] : from->state.breaches[i - entrances];
      openings[made.opening_count++] = (dtc_ctdb_opening){gap.at, gap.width, gap.height};
    }
    made.points = points;
    made.part_sizes = sizes;
    made.openings = openings;
    status = dtc_ctdb_put_feature(store, &made);
  } else {
    status = dtc_fail(DTC_INTERNAL, "out of memory");
  }
  free(points);
  free(sizes);
  free(openings);
  return status;
}

dtc_status dtc_ctdb_put_core_feature(void* store, const dtc_feature* feature) {
  dtc_ctdb_statistics held;
  dtc_box2 box;
  dtc_status status = dtc_ctdb_get_statistics(store, &held, sizeof held);
  if (!status) status = dtc_feature_extent(feature, &box);
  if (status) return status;
  if (feature->size < sizeof *feature)
    return dtc_fail(DTC_INVALID_ARGUMENT, "'feature' must reach to its state: give its sizeof");

  const int destroyed = feature->state.destroyed != 0;
  const int leaves_remains = feature->kind == DTC_FEATURE_TREE || feature->kind == DTC_FEATURE_BUILDING;
  const int outside = box.max.x < held.bounds.min.x || box.min.x > held.bounds.max.x ||
                      box.max.y < held.bounds.min.y || box.min.y > held.bounds.max.y;
  if (outside || (destroyed && !leaves_remains)) return forget(store, feature->id);

  dtc_ctdb_feature made;
  status = dtc_ctdb_default_feature(destroyed ? DTC_CTDB_OBSTACLE : kinds[feature->kind], &made, sizeof made);
  if (status) return status;
  made.id = feature->id;
  if (destroyed && feature->kind == DTC_FEATURE_TREE) return put_felled(store, feature, made);
  made.width = feature->form == DTC_FEATURE_FORM_AREA ? 0 : feature->width;
  made.height = destroyed ? rubble_share * feature->height : feature->height;
  if (made.flags & DTC_CTDB_IS_WOODED) made.underside = feature->crown_base;
  if (made.extinction > 0 && feature->kind != DTC_FEATURE_BUILDING) made.extinction = feature->extinction;
  return put_whole(store, feature, made);
}

dtc_status dtc_ctdb_take_feature_changes(void* store, const dtc_feature* features, const uint32_t* removed,
                                         size_t count) {
  dtc_status last = DTC_OK;
  if (count > 0 && (!features || !removed))
    return dtc_fail(DTC_INVALID_ARGUMENT, features ? "'removed' is null" : "'features' is null");
  char cause[1024] = ""; /* The later calls may overwrite the last error. */
  for (size_t i = 0; i < count; ++i) {
    const dtc_feature* feature = (const dtc_feature*)((const char*)features + i * features->size);
    if (!removed[i] && feature->point_count == 0) continue;
    const dtc_status status =
        removed[i] ? forget(store, feature->id) : dtc_ctdb_put_core_feature(store, feature);
    if (!status) continue;
    last = status;
    snprintf(cause, sizeof cause, "%s", dtc_last_error());
  }
  return last ? dtc_fail(last, cause) : DTC_OK;
}

dtc_status dtc_ctdb_follow_features(dtc_ctdb* store, dtc_core* core) {
  dtc_ctdb_statistics held;
  dtc_status status = dtc_ctdb_get_statistics(store, &held, sizeof held);
  if (!status) status = dtc_features(core, held.bounds, dtc_ctdb_put_core_feature, store);
  return status ? status
                : dtc_set_features_changed(core, dtc_ctdb_take_feature_changes, store, sizeof(dtc_feature));
}
