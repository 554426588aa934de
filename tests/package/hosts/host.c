/* Makes a crater, and prints its depth. With REMOTE, it does so on the server whose address it is given. */
#include <stdio.h>

#include <dtc/dtc.h>

static dtc_status create(const char* address, dtc_core** core) {
  const dtc_named_stratum sand = {"dry-sand", 1};
  dtc_settings settings;
  dtc_default_settings(&settings, sizeof settings);
  settings.strata = &sand;
  settings.stratum_count = 1;
#ifdef REMOTE
  dtc_connection_settings connection;
  dtc_default_connection_settings(&connection, sizeof connection);
  connection.address = address;
  connection.deadline = 60;
  return dtc_connect(&settings, &connection, core);
#else
  (void)address;
  return dtc_create(&settings, core);
#endif
}

static dtc_status dig(dtc_core* core, double* height) {
  const dtc_vec2 place = {3, 4};
  dtc_explosion explosion;
  dtc_default_explosion(&explosion, sizeof explosion);
  explosion.at = place;
  explosion.tnt = 100;
  dtc_status status = dtc_detonate(core, &explosion);
  for (int frame = 0; frame < 100 && status == DTC_OK; ++frame) status = dtc_update(core, 0.02);
  return status == DTC_OK ? dtc_height(core, place, height) : status;
}

int main(int count, char** words) {
  dtc_core* core = NULL;
  double height = 0;
  if (create(words[count - 1], &core) != DTC_OK || dig(core, &height) != DTC_OK) {
    puts(dtc_last_error());
    return 1;
  }
  printf("depth %.3f m\n", -height);
  dtc_destroy(core);
  return 0;
}
