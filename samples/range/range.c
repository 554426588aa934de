/* An IG in C on a terrain file, which keeps its ground in a store and shares it over UDP until it is
 * interrupted. Given the address of another, it joins that one and fires a charge at the origin.
 *
 * usage: range TERRAIN STORE [ADDRESS]
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <dtc/gdal.h>
#include <dtc/sqlite.h>
#include <dtc/udp.h>

static volatile sig_atomic_t interrupted = 0;

static void interrupt(int number) {
  interrupted = number;
}

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

static dtc_gdal_terrain* open_terrain(const char* path, dtc_core** core) {
  dtc_gdal_terrain* terrain;
  dtc_gdal_terrain_info info;
  check(dtc_gdal_open_terrain(&path, 1, NULL, &terrain));
  check(dtc_gdal_get_terrain_info(terrain, &info, sizeof info));

  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.terrain_name = info.name;
  check(dtc_create(&settings, core));
  check(dtc_set_supply_triangles(*core, dtc_gdal_triangles, terrain));
  return terrain;
}

static dtc_sqlite_store* keep_ground(const char* path, dtc_core* core) {
  dtc_sqlite_store* store;
  check(dtc_sqlite_open_store(path, NULL, &store));
  check(dtc_sqlite_attach(store, core));
  check(dtc_sqlite_resume(store, core, DTC_LOADING_RESUME));
  return store;
}

/* Without a server's address, it is the server. */
static dtc_udp_link* join_peers(const char* server, dtc_core* core) {
  dtc_udp_unicast_settings settings;
  check(dtc_udp_default_unicast_settings(&settings, sizeof settings));
  settings.serve = server == NULL;
  settings.peers = &server;
  settings.peer_count = server != NULL;

  dtc_udp_link* link;
  check(dtc_udp_open_unicast(&settings, NULL, &link));
  check(dtc_udp_attach(link, core));
  return link;
}

/* Counts the triangles beyond the terrain's own. A real IG edits its scene here. */
static dtc_status apply_delta(void* context, const dtc_delta* delta) {
  size_t* triangles = context;
  *triangles += delta->added_count;
  *triangles -= delta->deleted_count;
  return DTC_OK;
}

static void run(dtc_core* core) {
  size_t triangles = 0;
  dtc_view_settings settings;
  dtc_view_id view;
  check(dtc_default_view_settings(&settings, sizeof settings));
  check(dtc_add_view(core, &settings, &view));
  check(dtc_set_apply_delta(core, view, apply_delta, &triangles, sizeof(dtc_mesh_triangle)));

  const struct timespec frame = {0, 20000000};
  double shown = 0;
  while (!interrupted) {
    dtc_pick_up_result picked;
    dtc_statistics statistics;
    dtc_ground_sample ground;
    check(dtc_update(core, 0.02));
    check(dtc_pick_up(core, view, &picked, sizeof picked));
    check(dtc_get_statistics(core, &statistics, sizeof statistics));
    check(dtc_sample(core, (dtc_vec2){0, 0}, &ground, sizeof ground));
    if (ground.change != shown && statistics.pending_work == 0 && triangles > 0) {
      shown = ground.change;
      printf("the origin is at %.3f m\n", ground.height);
      fflush(stdout);
    }
    nanosleep(&frame, NULL);
  }
  check(dtc_remove_view(core, view));
}

int main(int argc, char** argv) {
  if (argc < 3 || argc > 4) {
    fprintf(stderr, "usage: range TERRAIN STORE [ADDRESS]\n");
    return EXIT_FAILURE;
  }
  signal(SIGINT, interrupt);

  dtc_core* core;
  dtc_gdal_terrain* terrain = open_terrain(argv[1], &core);
  dtc_sqlite_store* store = keep_ground(argv[2], core);
  dtc_udp_link* link = join_peers(argv[3], core);

  const char* address;
  check(dtc_udp_get_address(link, &address));
  printf("listening on %s\n", address);
  fflush(stdout);
  if (argv[3]) {
    dtc_explosion charge;
    check(dtc_default_explosion(&charge, sizeof charge));
    charge.tnt = 1;
    check(dtc_detonate(core, &charge));
  }
  run(core);

  check(dtc_save(core));
  check(dtc_sqlite_sync(store));
  dtc_destroy(core);
  dtc_udp_destroy(link);
  dtc_sqlite_destroy_store(store);
  dtc_gdal_destroy_terrain(terrain);
}
