/* What blasts and vehicles do to features. Sizes are in metres. Part of dtc.h. */
#ifndef DTC_DAMAGE_H
#define DTC_DAMAGE_H

#include <dtc/explosion.h>
#include <dtc/feature.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A vehicle's body: an upright box over the ground. Those in one array all have one size. */
typedef struct dtc_ramming_hull {
  size_t size;
  dtc_vec2 at;     /* Its middle. */
  dtc_vec2 travel; /* Along its length, the way that it moves. Trees fall that way. */
  double length, width;
  double height;    /* Of its top. */
  double clearance; /* What is no higher passes beneath it. */
  double mass;      /* kg */
} dtc_ramming_hull;

dtc_status dtc_default_ramming_hull(dtc_ramming_hull* hull, size_t size);
/* Has each hull strike what it overlaps: call it at least once for each length that the hull moves.
 * `obstacles` may be null, and otherwise gets for each hull a feature that is still in its way, or zero. */
dtc_status dtc_ram(dtc_core* core, const dtc_ramming_hull* hulls, dtc_feature_id* obstacles, size_t count);

enum { DTC_IMPACT_BLAST, DTC_IMPACT_HULL };

typedef struct dtc_impact {
  size_t size;
  uint32_t kind; /* DTC_IMPACT_ */
  uint32_t reserved;
  const dtc_explosion* explosion; /* Of a blast, or else null. */
  const dtc_ramming_hull* hull;   /* Of a hull, or else null. */
} dtc_impact;

/* Hears of a feature that is struck, which still has its earlier state. It will have `state`, which is the
 * built-in model's, unless the command gives dtc_amend_damage another. */
typedef struct dtc_damage dtc_damage;
typedef dtc_status (*dtc_damage_feature_fn)(void* context, const dtc_impact* impact,
                                            const dtc_feature* feature, const dtc_feature_state* state,
                                            dtc_damage* damage);
dtc_status dtc_set_damage_feature(dtc_core* core, dtc_damage_feature_fn command, void* context);
dtc_status dtc_amend_damage(dtc_damage* damage, const dtc_feature_state* state);

#ifdef __cplusplus
}
#endif

#endif
