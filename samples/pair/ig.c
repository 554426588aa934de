/* An image generator with a paged database in three levels of detail, and a view for each. Its eye flies in
 * from the west. On a server it does so again and again, and once more after SIGINT or SIGTERM; alone, it
 * makes a crater to look at. It then says what each level drew.
 *
 * usage: pair_ig [ADDRESS]
 */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "exercise.h"
#include "level.h"

enum { LEVELS = 3, PAGED_OUT = LEVELS };
static const double step = 1.0 / 60;

static const struct {
  double range; /* m from the eye to a tile's centre. */
  int squares;
  double max_error;
  size_t max_triangles;
} details[LEVELS] = {{60, 16, 0.01, 20000}, {120, 8, 0.03, 2000}, {200, 4, 0.08, 200}};

typedef struct Ig {
  dtc_core* core;
  Level levels[LEVELS];
  dtc_view_id views[LEVELS];
  int shown[TILES]; /* The level of each tile. */
  /* The most that each level has drawn in this flight. */
  size_t triangles[LEVELS];
  double depth[LEVELS];
} Ig;

static volatile sig_atomic_t stopping = 0;

static void stop(int number) {
  (void)number;
  stopping = 1;
}

static dtc_view_id add_view(dtc_core* core, Level* level, double max_error, size_t max_triangles) {
  dtc_budgets budgets;
  check(dtc_default_budgets(&budgets, sizeof budgets));
  budgets.max_error = max_error;
  budgets.max_triangles = max_triangles;
  dtc_view_settings settings;
  check(dtc_default_view_settings(&settings, sizeof settings));
  settings.budgets = &budgets;

  dtc_view_id view;
  check(dtc_add_view(core, &settings, &view));
  check(dtc_set_view_triangles(core, view, supply_triangles, level));
  check(dtc_set_apply_delta(core, view, apply_delta, level, sizeof(dtc_mesh_triangle)));

  /* No tile is resident yet. */
  dtc_page all;
  check(dtc_default_page(&all, sizeof all));
  check(dtc_page_out(core, view, &all));
  return view;
}

static int level_for(int tile, dtc_vec3 eye) {
  const dtc_box2 area = page_of(tile).area;
  const double distance = hypot((area.min.x + area.max.x) / 2 - eye.x, (area.min.y + area.max.y) / 2 - eye.y);
  int level = 0;
  while (level < LEVELS && distance > details[level].range) ++level;
  return level;
}

static void show_tile(Ig* ig, int tile, int level) {
  const int old = ig->shown[tile];
  if (level == old) return;
  const dtc_page page = page_of(tile);
  if (old != PAGED_OUT) {
    drop_tile(&ig->levels[old], tile);
    check(dtc_page_out(ig->core, ig->views[old], &page));
  }
  if (level != PAGED_OUT) {
    check(load_tile(&ig->levels[level], tile));
    check(dtc_page_in(ig->core, ig->views[level], &page));
  }
  ig->shown[tile] = level;
}

/* Stands in for drawing: checks that the level covers its tiles, and measures it. */
static void draw(Ig* ig, int level, size_t triangles) {
  double area = 0;
  for (int tile = 0; tile < TILES; ++tile) area += ig->shown[tile] == level ? TILE_METRES * TILE_METRES : 0;
  if (fabs(drawn_area(&ig->levels[level]) - area) > 1e-6)
    check(dtc_fail(DTC_INTERNAL, "a level has a hole or an overlap"));
  if (triangles > ig->triangles[level]) ig->triangles[level] = triangles;
  ig->depth[level] = fmax(ig->depth[level], drawn_depth(&ig->levels[level]));
}

static void run_frame(Ig* ig, dtc_vec3 eye) {
  check(dtc_update(ig->core, step));
  for (int tile = 0; tile < TILES; ++tile) show_tile(ig, tile, level_for(tile, eye));
  for (int level = 0; level < LEVELS; ++level) {
    dtc_pick_up_result result;
    check(dtc_set_eye(ig->core, ig->views[level], eye));
    check(dtc_pick_up(ig->core, ig->views[level], &result, sizeof result));
    draw(ig, level, result.triangles);
  }
}

static void fly(Ig* ig, int paced) {
  for (int level = 0; level < LEVELS; ++level) {
    ig->triangles[level] = 0;
    ig->depth[level] = 0;
  }
  for (int distance = 240; distance >= 0; distance -= 3) {
    run_frame(ig, (dtc_vec3){-distance, 5, 20});
    if (paced) keep_pace(step);
  }
}

int main(int argc, char** argv) {
  const char* address = argc > 1 ? argv[1] : NULL;
  Ig ig = {.core = join_exercise(address, DTC_BLOCKING)};
  for (int tile = 0; tile < TILES; ++tile) ig.shown[tile] = PAGED_OUT;
  for (int i = 0; i < LEVELS; ++i) {
    ig.levels[i].squares = details[i].squares;
    ig.views[i] = add_view(ig.core, &ig.levels[i], details[i].max_error, details[i].max_triangles);
  }

  if (address) {
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    puts("watching");
    fflush(stdout);
    while (!stopping) fly(&ig, 1);
  } else {
    check(dtc_detonate(ig.core, &(dtc_explosion){.size = sizeof(dtc_explosion), .at = {10, 12}, .tnt = 5}));
  }
  fly(&ig, 0);

  dtc_ground_sample crater;
  check(dtc_sample(ig.core, (dtc_vec2){10, 12}, &crater, sizeof crater));
  printf("crater %.0f mm\n", -crater.change * 1e3);
  for (int i = 0; i < LEVELS; ++i)
    printf("level %d: %zu new triangles, %.0f mm deep\n", i, ig.triangles[i], ig.depth[i] * 1e3);
  print_digest(ig.core);
  dtc_destroy(ig.core);
  for (int i = 0; i < LEVELS; ++i) free(ig.levels[i].drawn);
}
