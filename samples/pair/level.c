#include "level.h"

#include <math.h>
#include <stdlib.h>

#include "exercise.h"

enum { IDS_PER_TILE = 2 * 32 * 32 };

dtc_page page_of(int tile) {
  const int column = tile % TILES_ACROSS - TILES_ACROSS / 2, row = tile / TILES_ACROSS - TILES_ACROSS / 2;
  dtc_page page;
  check(dtc_default_page(&page, sizeof page));
  page.area.min = (dtc_vec2){column * TILE_METRES, row * TILE_METRES};
  page.area.max = (dtc_vec2){(column + 1) * TILE_METRES, (row + 1) * TILE_METRES};
  page.first = (uint64_t)tile * IDS_PER_TILE;
  page.last = page.first + IDS_PER_TILE - 1;
  return page;
}

/* The undisturbed triangle with this id. */
static dtc_triangle original(const Level* level, uint64_t id) {
  static const dtc_vec2 halves[2][3] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
  const dtc_vec2 origin = page_of((int)(id / IDS_PER_TILE)).area.min;
  const int square = (int)(id % IDS_PER_TILE / 2);
  const int column = square % level->squares, row = square / level->squares;
  dtc_triangle triangle = {.id = id};
  for (int i = 0; i < 3; ++i) {
    const double x = origin.x + (column + halves[id % 2][i].x) * TILE_METRES / level->squares;
    const double y = origin.y + (row + halves[id % 2][i].y) * TILE_METRES / level->squares;
    triangle.vertices[i] = (dtc_vertex){.position = {x, y, terrain_height(x, y)}, .uv = {x, y}};
  }
  return triangle;
}

static int by_id(const void* first, const void* second) {
  const dtc_mesh_triangle *a = first, *b = second;
  return (a->triangle.id > b->triangle.id) - (a->triangle.id < b->triangle.id);
}

static dtc_mesh_triangle* find(const Level* level, uint64_t id) {
  const dtc_mesh_triangle key = {.triangle.id = id};
  return bsearch(&key, level->drawn, level->count, sizeof key, by_id);
}

static dtc_status make_room(Level* level, size_t more) {
  dtc_mesh_triangle* grown = realloc(level->drawn, (level->count + more + 1) * sizeof *grown);
  if (!grown) return dtc_fail(DTC_INTERNAL, "the database is out of memory");
  level->drawn = grown;
  return DTC_OK;
}

/* No triangle of the IG's has this id, so it marks those that are to go. */
#define NO_PARENT UINT64_MAX

static void sweep_and_sort(Level* level) {
  size_t kept = 0;
  for (size_t i = 0; i < level->count; ++i) {
    if (level->drawn[i].parent != NO_PARENT) level->drawn[kept++] = level->drawn[i];
  }
  level->count = kept;
  qsort(level->drawn, level->count, sizeof *level->drawn, by_id);
}

dtc_status load_tile(Level* level, int tile) {
  const size_t count = 2 * (size_t)level->squares * (size_t)level->squares;
  const dtc_status status = make_room(level, count);
  if (status != DTC_OK) return status;
  const uint64_t first = page_of(tile).first;
  for (uint64_t id = first; id < first + count; ++id)
    level->drawn[level->count++] = (dtc_mesh_triangle){.triangle = original(level, id), .parent = id};
  sweep_and_sort(level);
  return DTC_OK;
}

void drop_tile(Level* level, int tile) {
  for (size_t i = 0; i < level->count; ++i) {
    if (level->drawn[i].parent / IDS_PER_TILE == (uint64_t)tile) level->drawn[i].parent = NO_PARENT;
  }
  sweep_and_sort(level);
}

static int touches(const dtc_triangle* triangle, const dtc_box2* area) {
  const dtc_vec3 a = triangle->vertices[0].position, b = triangle->vertices[1].position,
                 c = triangle->vertices[2].position;
  return fmax(a.x, fmax(b.x, c.x)) >= area->min.x && fmin(a.x, fmin(b.x, c.x)) <= area->max.x &&
         fmax(a.y, fmax(b.y, c.y)) >= area->min.y && fmin(a.y, fmin(b.y, c.y)) <= area->max.y;
}

dtc_status supply_triangles(void* context, const dtc_box2* area, dtc_triangle_list* list) {
  const Level* level = context;
  dtc_status status = DTC_OK;
  for (size_t i = 0; i < level->count && status == DTC_OK; ++i) {
    const dtc_triangle* triangle = &level->drawn[i].triangle;
    if (touches(triangle, area)) status = dtc_append_triangles(list, triangle, 1);
  }
  return status;
}

dtc_status apply_delta(void* context, const dtc_delta* delta) {
  Level* level = context;
  /* What can fail comes first: a delta is applied wholly or not at all. */
  const dtc_status status = make_room(level, delta->added_count);
  if (status != DTC_OK) return status;
  for (size_t i = 0; i < delta->deleted_count; ++i) find(level, delta->deleted[i])->parent = NO_PARENT;
  for (size_t i = 0; i < delta->modified_count; ++i)
    *find(level, delta->modified[i].triangle.id) = delta->modified[i];
  for (size_t i = 0; i < delta->added_count; ++i) level->drawn[level->count++] = delta->added[i];
  sweep_and_sort(level);
  return DTC_OK;
}

static double area_between(dtc_vec3 a, dtc_vec3 b, dtc_vec3 c) {
  return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

double drawn_area(const Level* level) {
  double area = 0;
  for (size_t i = 0; i < level->count; ++i) {
    const dtc_vertex* corners = level->drawn[i].triangle.vertices;
    area += fabs(area_between(corners[0].position, corners[1].position, corners[2].position));
  }
  return area;
}

double drawn_depth(const Level* level) {
  double depth = 0;
  for (size_t i = 0; i < level->count; ++i) {
    const dtc_triangle parent = original(level, level->drawn[i].parent);
    const dtc_vec3 a = parent.vertices[0].position, b = parent.vertices[1].position,
                   c = parent.vertices[2].position;
    for (int corner = 0; corner < 3; ++corner) {
      const dtc_vec3 at = level->drawn[i].triangle.vertices[corner].position;
      const double sum =
          a.z * area_between(at, b, c) + b.z * area_between(a, at, c) + c.z * area_between(a, b, at);
      depth = fmax(depth, sum / area_between(a, b, c) - at.z);
    }
  }
  return depth;
}
