/* Geometry: metres east, north and up, unless dtc_settings.axes says otherwise. Part of dtc.h. */
#ifndef DTC_GEOMETRY_H
#define DTC_GEOMETRY_H

#include <dtc/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_vec2 {
  double x, y;
} dtc_vec2;

typedef struct dtc_vec3 {
  double x, y, z;
} dtc_vec3;

/* From a body's axes to the world's. Its length does not matter, but may not be zero. */
typedef struct dtc_quaternion {
  double w, x, y, z;
} dtc_quaternion;

typedef struct dtc_box2 {
  dtc_vec2 min, max;
} dtc_box2;

typedef struct dtc_box3 {
  dtc_vec3 min, max;
} dtc_box3;

typedef struct dtc_vertex {
  dtc_vec3 position;
  dtc_vec2 uv;
  dtc_vec3 normal; /* Zero stands for the triangle's own. */
} dtc_vertex;

/* A host numbers its triangles below this, and the core numbers its own from here up. */
#define DTC_FIRST_MADE_ID 0x8000000000000000u

typedef struct dtc_triangle {
  uint64_t id;
  dtc_vertex vertices[3]; /* In either winding. */
} dtc_triangle;

/* Three vertex numbers. */
typedef struct dtc_face {
  uint32_t corners[3];
} dtc_face;

/* Of a post, a cell or a zone: so many east and north of the origin. */
typedef struct dtc_index {
  int32_t x, y;
} dtc_index;

/* Posts, both corners included. */
typedef struct dtc_post_box {
  dtc_index min, max;
} dtc_post_box;

/* The orientation of a level body whose x axis points `yaw` radians counter-clockwise from east. */
dtc_quaternion dtc_from_yaw(double yaw);

/* A position as floats from an origin of the IG's choice. Equal positions give equal floats. */
dtc_status dtc_to_floats(dtc_vec3 position, dtc_vec3 origin, float floats[3]);

#ifdef __cplusplus
}
#endif

#endif
