/* Earthworks, which the next updates dig. Sizes are in metres. Part of dtc.h. */
#ifndef DTC_EARTHWORK_H
#define DTC_EARTHWORK_H

#include <dtc/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The spoil lies along the left side. */
typedef struct dtc_trench {
  size_t size;
  dtc_vec2 from, to;
  double width, depth;
} dtc_trench;

/* Made from a shallow ditch along its right side. */
typedef struct dtc_berm {
  size_t size;
  dtc_vec2 from, to;
  double height;
} dtc_berm;

/* A pit for a vehicle, with a ramp behind it and a parapet. */
typedef struct dtc_fighting_position {
  size_t size;
  dtc_vec2 at;
  dtc_vec2 facing; /* A place that it faces. */
  double length, width, depth;
} dtc_fighting_position;

/* A strip that is cut and filled to its mean height. */
typedef struct dtc_levelled_area {
  size_t size;
  dtc_vec2 from, to;
  double width;
} dtc_levelled_area;

dtc_status dtc_default_trench(dtc_trench* trench, size_t size);
dtc_status dtc_default_berm(dtc_berm* berm, size_t size);
dtc_status dtc_default_fighting_position(dtc_fighting_position* position, size_t size);
dtc_status dtc_default_levelled_area(dtc_levelled_area* area, size_t size);

dtc_status dtc_order_trench(dtc_core* core, const dtc_trench* trench);
dtc_status dtc_order_berm(dtc_core* core, const dtc_berm* berm);
dtc_status dtc_order_fighting_position(dtc_core* core, const dtc_fighting_position* position);
dtc_status dtc_order_levelled_area(dtc_core* core, const dtc_levelled_area* area);

#ifdef __cplusplus
}
#endif

#endif
