/* Reads a terrain from an OBJ, PLY or glTF file, and writes glTF. See docs/terrain.md; the headers in
 * dtc/assimp say more of each call and field. The conventions are those of dtc.h.
 */
#ifndef DTC_ASSIMP_H
#define DTC_ASSIMP_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_assimp_terrain dtc_assimp_terrain;

/* A file's vertical axis. East is its x; north is its y where z is up, and its -z where y is up. */
enum { DTC_ASSIMP_UP_Y, DTC_ASSIMP_UP_Z, DTC_ASSIMP_UP_AUTOMATIC };

/* What a file leaves open. The numbers are NaN by default. */
typedef struct dtc_assimp_mesh_options {
  size_t size;
  uint32_t up; /* DTC_ASSIMP_UP_. By default, it is found from the format and the geometry. */
  uint32_t reserved;
  double horizontal_unit; /* m. NaN stands for one. */
  double vertical_unit;   /* m. NaN stands for the horizontal unit. */
  dtc_vec2 origin;        /* In file coordinates. NaN stands for the centre. */
} dtc_assimp_mesh_options;

/* It lasts as long as its terrain. A place in the file is at (place - origin) * unit in local metres. */
typedef struct dtc_assimp_terrain_info {
  size_t size;
  const dtc_triangle* triangles; /* In local metres, with z up: ready for dtc_terrain_from_triangles. */
  size_t triangle_count;
  const char* name; /* For a core's `terrain_name`: equal wherever the data and the origin are equal. */
  dtc_box2 bounds;  /* In local metres. */
  dtc_vec2 origin;  /* In file coordinates. */
  double unit;      /* m per unit of those. */
  uint32_t up;
  uint32_t reserved;
} dtc_assimp_terrain_info;

/* Whether the name ends in .obj, .ply, .gltf or .glb, in either case. */
dtc_status dtc_assimp_is_mesh_file(const char* path, uint32_t* is_mesh);

dtc_status dtc_assimp_default_mesh_options(dtc_assimp_mesh_options* options, size_t size);
/* `options` may be null. */
dtc_status dtc_assimp_open_terrain(const char* path, const dtc_assimp_mesh_options* options,
                                   dtc_assimp_terrain** terrain);
dtc_status dtc_assimp_get_terrain_info(const dtc_assimp_terrain* terrain, dtc_assimp_terrain_info* info,
                                       size_t size);
/* Takes null too. */
void dtc_assimp_destroy_terrain(dtc_assimp_terrain* terrain);

/* Writes triangles that have z up as binary glTF, which has y up. `colours` is null, or has three numbers for
 * each triangle: sRGB, from 0 to 1. */
dtc_status dtc_assimp_write_glb(const char* path, const dtc_triangle* triangles, const float* colours,
                                size_t count);

#ifdef __cplusplus
}
#endif

#endif
