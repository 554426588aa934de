/* A model of the host's own keeps a cloud of steam downwind of a stack, and an IG's agent draws it. */
#include <stdio.h>
#include <stdlib.h>

#include <dtc/environment.h>

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

/* It runs only when the wind has changed. */
static dtc_status place_steam(void* environment, const dtc_model_event* event) {
  const dtc_vec3 stack = {0, 200, 60};
  dtc_weather air;
  dtc_puff puff;
  dtc_phenomenon steam;
  (void)event;
  const dtc_status status = dtc_get_weather(environment, stack, DTC_FINEST_LEVEL, &air, sizeof air);
  if (status != DTC_OK) return status;
  dtc_default_puff(&puff, sizeof puff);
  puff.centre = (dtc_vec3){stack.x + 10 * air.wind_east, stack.y + 10 * air.wind_north, stack.z};
  puff.sigma = (dtc_vec3){10, 10, 10};
  puff.mass = 1;
  dtc_default_phenomenon(&steam, sizeof steam);
  steam.id = 1;
  steam.puffs = &puff;
  steam.puff_count = 1;
  return dtc_set_phenomenon(environment, &steam);
}

static dtc_status read_camera(void* context, dtc_camera_view* camera) {
  (void)context;
  camera->eye = (dtc_vec3){0, 0, 2};
  camera->horizontal_field = camera->vertical_field = 60;
  return DTC_OK;
}

static dtc_status draw(void* context, const dtc_environment_frame* frame) {
  (void)context;
  for (size_t i = 0; i < frame->visual_count; ++i) {
    const dtc_visual* visual = &frame->visuals[i];
    if (visual->changed) printf("steam at %.0f m east\n", visual->sprites[0].centre.x);
  }
  return DTC_OK;
}

int main(void) {
  dtc_settings settings;
  dtc_core* core;
  check(dtc_default_settings(&settings, sizeof settings));
  check(dtc_create(&settings, &core));

  dtc_environment_settings site;
  dtc_environment* environment;
  double time;
  check(dtc_default_environment_settings(&site, sizeof site));
  site.geo_origin.latitude = 47.61;
  site.geo_origin.longitude = -122.2;
  check(dtc_connect_environment(core, &site, &environment));
  check(dtc_read_utc("2005-08-29 13:24-07:00", &time));
  check(dtc_set_time(environment, time, 1));

  const dtc_event_handler handler = {DTC_EVENT_RERUN, 0, place_steam, environment};
  dtc_environment_model model;
  check(dtc_default_environment_model(&model, sizeof model));
  model.name = "steam";
  model.handlers = &handler;
  model.handler_count = 1;
  model.dependencies = DTC_WIND_DATA;
  check(dtc_add_model(environment, &model));

  dtc_agent_id agent;
  check(dtc_add_agent(environment, NULL, &agent));
  check(dtc_set_read_camera(environment, agent, read_camera, NULL));
  check(dtc_set_draw_environment(environment, agent, draw, NULL, sizeof(dtc_sprite)));

  dtc_weather breeze;
  dtc_weather_message message;
  check(dtc_default_weather(&breeze, sizeof breeze));
  check(dtc_set_wind(&breeze, 5, 270));
  check(dtc_default_weather_message(&message, sizeof message));
  message.weather = &breeze;
  message.data = DTC_WIND_DATA;

  for (int frame = 0; frame < 60; ++frame) {
    if (frame == 30) check(dtc_send_weather(environment, &message, 1));
    check(dtc_update(core, 1.0 / 60));
    check(dtc_update_environment(environment));
    check(dtc_draw(environment, agent));
  }

  const dtc_air_path path = {{50, 0, 60}, {50, 400, 60}, 0, 0};
  dtc_transmission through;
  dtc_sky sky;
  check(dtc_transmittance(environment, DTC_BAND_VISIBLE, &path, &through, 1, sizeof through));
  check(dtc_get_sky(environment, &sky, sizeof sky));
  printf("it passes %.1f %% of the light, and the sun stands at %.1f degrees\n", through.smoke * 100,
         sky.sun.elevation);
  dtc_destroy_environment(environment);
  dtc_destroy(core);
}
