/* The first host again, in C. With REMOTE defined, its core runs on the `dtcsim serve` that it is given. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <dtc/dtc.h>

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

static dtc_status supply_heights(void* context, const dtc_vec2* at, double* heights, size_t count) {
  (void)context;
  for (size_t i = 0; i < count; ++i) heights[i] = 0.2 * sin(at[i].x / 5);
  return DTC_OK;
}

static dtc_status apply_forces(void* last, const dtc_reaction* reactions, size_t count) {
  if (count > 0) *(dtc_reaction*)last = reactions[0];
  return DTC_OK;
}

int main(int argc, char** argv) {
  const dtc_named_stratum sand = {"dry-sand", INFINITY};
  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.strata = &sand;

  dtc_core* core;
#ifdef REMOTE
  dtc_connection_settings connection;
  check(dtc_default_connection_settings(&connection, sizeof connection));
  if (argc > 1) connection.address = argv[1];
  check(dtc_connect(&settings, &connection, &core));
#else
  (void)argc, (void)argv;
  check(dtc_create(&settings, &core));
#endif

  /* The host registers commands, and the core calls them. */
  dtc_reaction last = {0};
  check(dtc_set_supply_heights(core, supply_heights, NULL));
  check(dtc_set_apply_forces(core, apply_forces, &last, sizeof last));

  dtc_wheel wheel;
  dtc_modifier_id id;
  check(dtc_default_wheel(&wheel, sizeof wheel));
  wheel.radius = 0.5;
  wheel.width = 0.3;
  check(dtc_add_wheel(core, &wheel, DTC_BY_LOAD, &id));

  dtc_pose pose;
  check(dtc_default_pose(&pose, sizeof pose));
  pose.velocity.x = 2;
  pose.load = 5000;
  for (int frame = 0; frame < 300; ++frame) {
    pose.position.x = 2.0 * frame / 60;
    check(dtc_set_pose(core, id, &pose));
    check(dtc_update(core, 1.0 / 60));
  }

  dtc_ground_sample rut;
  check(dtc_sample(core, (dtc_vec2){5, 0}, &rut, sizeof rut));
  printf("sinkage %.0f mm, resistance %.0f N, rut %.0f mm\n", last.sinkage * 1e3, last.resistance,
         -rut.change * 1e3);
  dtc_destroy(core);
}
