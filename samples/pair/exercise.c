#include "exercise.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

double terrain_height(double x, double y) {
  return 0.4 * sin(x / 15) * cos(y / 20);
}

static dtc_status supply_heights(void* context, const dtc_vec2* at, double* heights, size_t count) {
  (void)context;
  for (size_t i = 0; i < count; ++i) heights[i] = terrain_height(at[i].x, at[i].y);
  return DTC_OK;
}

static dtc_status connect_to(const char* address, uint32_t mode, const dtc_settings* settings,
                             dtc_core** core) {
#ifdef WITH_PROXY
  dtc_connection_settings connection;
  check(dtc_default_connection_settings(&connection, sizeof connection));
  connection.address = address;
  connection.mode = mode;
  connection.deadline = 20; /* s. A view without a max_time may keep a slow server busy. */
  return dtc_connect(settings, &connection, core);
#else
  (void)address, (void)mode, (void)settings, (void)core;
  return dtc_fail(DTC_UNREACHABLE, "this was built without dtc::proxy, so it runs only without an address");
#endif
}

dtc_core* join_exercise(const char* address, uint32_t mode) {
  const dtc_named_stratum sand = {"dry-sand", INFINITY};
  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.terrain_name = "dunes";
  settings.strata = &sand;

  dtc_core* core = NULL;
  check(address ? connect_to(address, mode, &settings, &core) : dtc_create(&settings, &core));
  check(dtc_set_supply_heights(core, supply_heights, NULL));
  return core;
}

void keep_pace(double step) {
  static double due = 0;
  struct timespec clock;
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
  due = fmax(due + step, now);
  nanosleep(&(struct timespec){.tv_nsec = (long)((due - now) * 1e9)}, NULL);
}

void print_digest(const dtc_core* core) {
  char digest[DTC_DIGEST_SIZE];
  check(dtc_digest(core, digest, sizeof digest));
  printf("digest %s\n", digest);
}
