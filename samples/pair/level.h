/* One level of detail of an image generator's paged database: the triangles that it would draw. */
#ifndef LEVEL_H
#define LEVEL_H

#include <dtc/dtc.h>

/* The database is a square of tiles about the origin. */
enum { TILES_ACROSS = 4, TILES = TILES_ACROSS * TILES_ACROSS };
#define TILE_METRES 32.0

typedef struct Level {
  int squares;              /* Along a tile's side, up to 32. Each is two triangles. */
  dtc_mesh_triangle* drawn; /* In order of id. */
  size_t count;
} Level;

/* A tile's area, and the ids of its triangles. */
dtc_page page_of(int tile);

/* Loads a tile undisturbed. */
dtc_status load_tile(Level* level, int tile);
/* Drops a tile, with all that deltas made of it. */
void drop_tile(Level* level, int tile);

/* The commands of a view, whose context is the level. */
dtc_status supply_triangles(void* context, const dtc_box2* area, dtc_triangle_list* list);
dtc_status apply_delta(void* context, const dtc_delta* delta);

/* m2 in plan. */
double drawn_area(const Level* level);
/* m by which the lowest vertex lies under the undisturbed triangles. */
double drawn_depth(const Level* level);

#endif
