#include "tests/adapters/dis/c_host.h"

dtc_status join_from_c(dtc_core* core, const char* address, dtc_dis** gateway) {
  dtc_dis_munition rocket;
  dtc_dis_default_munition(&rocket, sizeof rocket);
  rocket.types = "2.9.222.*.7";
  rocket.tnt = 6;

  dtc_dis_settings settings;
  dtc_dis_default_settings(&settings, sizeof settings);
  settings.lonlat = (dtc_vec2){0, 0};
  settings.carry_ground = 1;
  settings.munitions = &rocket;
  settings.munition_count = 1;

  dtc_dis_socket socket;
  dtc_dis_default_socket(&socket, sizeof socket);
  socket.listen = address;
  return dtc_dis_open_socket(core, &settings, &socket, gateway);
}

dtc_status replay_from_c(dtc_core* core, const char* path, dtc_dis** gateway) {
  const double axles[] = {1, -1};
  dtc_wheel wheel;
  dtc_track belt;
  dtc_dis_gear gear[2];
  dtc_default_wheel(&wheel, sizeof wheel);
  dtc_default_track(&belt, sizeof belt);
  for (int i = 0; i < 2; ++i) dtc_dis_default_gear(&gear[i], sizeof gear[i]);
  wheel.width = 0.3;
  gear[0].name = "cart";
  gear[0].types = "1.1.*.23 1.1.*.24";
  gear[0].mass = 4000;
  gear[0].wheel = &wheel;
  gear[0].axles = axles;
  gear[0].axle_count = 2;
  gear[0].gauge = 1.5;
  gear[0].hull = (dtc_vec3){3, 2, 1};
  gear[1].name = "sledge";
  gear[1].types = "1.1.*.25";
  gear[1].mass = 20000;
  gear[1].track = &belt;

  dtc_dis_munition shell;
  dtc_dis_default_munition(&shell, sizeof shell);
  shell.types = "2.9.222";
  shell.tnt = 3;
  shell.delayed_height = -0.5;

  dtc_dis_settings settings;
  dtc_dis_default_settings(&settings, sizeof settings);
  settings.crs = "EPSG:32631";
  settings.origin = (dtc_vec2){166021, 0};
  settings.exercise = 4;
  settings.gear = gear;
  settings.gear_count = 2;
  settings.munitions = &shell;
  settings.munition_count = 1;
  dtc_status status = dtc_dis_open_capture(core, &settings, path, 3000, gateway);
  for (int frame = 0; frame < 60 && status == DTC_OK; ++frame) {
    status = dtc_dis_update(*gateway, 0.05);
    if (status == DTC_OK) status = dtc_update(core, 0.05);
  }
  return status;
}
