/* Explosions, whose craters the next updates dig. Sizes are in metres. Part of dtc.h. */
#ifndef DTC_EXPLOSION_H
#define DTC_EXPLOSION_H

#include <dtc/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_explosion {
  size_t size;
  dtc_vec2 at;
  double tnt;    /* kg */
  double height; /* From the ground up to the charge's centre; negative when it is buried. */
  double crater_radius, crater_depth; /* With a radius, these take the place of the built-in model's. */
} dtc_explosion;

typedef struct dtc_crater {
  size_t size;
  double radius, depth;
} dtc_crater;

/* Adjusts the crater, which starts as the built-in model's. A radius of zero leaves the ground alone. */
typedef dtc_status (*dtc_size_crater_fn)(void* context, const dtc_explosion* explosion, const dtc_soil* soil,
                                         dtc_crater* crater);
dtc_status dtc_set_size_crater(dtc_core* core, dtc_size_crater_fn command, void* context);

dtc_status dtc_default_explosion(dtc_explosion* explosion, size_t size);
dtc_status dtc_detonate(dtc_core* core, const dtc_explosion* explosion);

#ifdef __cplusplus
}
#endif

#endif
