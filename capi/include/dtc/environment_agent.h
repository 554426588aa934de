/* Agents, one for each IG or channel. Any thread may make these calls. Part of environment.h. */
#ifndef DTC_ENVIRONMENT_AGENT_H
#define DTC_ENVIRONMENT_AGENT_H

#include <dtc/phenomenon.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_agent_id {
  uint32_t index, generation;
} dtc_agent_id;

typedef struct dtc_agent_settings {
  size_t size;
  uint32_t lights; /* Local lights that the IG can spare, up to 256. */
  uint32_t sort;   /* Whether to fill a frame's `order`. */
} dtc_agent_settings;

dtc_status dtc_default_agent_settings(dtc_agent_settings* settings, size_t size);
/* `settings` may be null. */
dtc_status dtc_add_agent(dtc_environment* environment, const dtc_agent_settings* settings, dtc_agent_id* id);
dtc_status dtc_remove_agent(dtc_environment* environment, dtc_agent_id id);

typedef struct dtc_camera_view {
  size_t size;
  dtc_vec3 eye, forward, up;
  double horizontal_field, vertical_field; /* Degrees. From 180 up, nothing is culled on those sides. */
  double nearest, farthest;                /* m */
} dtc_camera_view;

/* The view command: fills in the camera, which starts as the last one given. */
typedef dtc_status (*dtc_read_camera_fn)(void* context, dtc_camera_view* camera);
dtc_status dtc_set_read_camera(dtc_environment* environment, dtc_agent_id agent, dtc_read_camera_fn command,
                               void* context);

/* A phenomenon as an IG is to draw it. */
typedef struct dtc_visual {
  dtc_effect_id id;
  uint32_t kind;    /* DTC_PHENOMENON_ */
  uint32_t changed; /* If not, the IG may keep what it has. */
  dtc_box3 bounds;
  const dtc_sprite* sprites;
  size_t sprite_count;
} dtc_visual;

typedef struct dtc_sprite_index {
  uint32_t visual, sprite;
} dtc_sprite_index;

/* The haze at the eye, in visible light. */
typedef struct dtc_haze_look {
  size_t size;
  double extinction;     /* Per m, at the ground's level: air, aerosol, rain and snow. */
  double scale_height;   /* m of height over which that falls to 1/e. */
  double fog_extinction; /* Per m, more, below the fog's top. */
  double fog_top;        /* Its z. */
  float colour[3];       /* cd/m2 that a long path takes on, away from the sun. */
  uint32_t reserved;
} dtc_haze_look;

/* All that an IG draws in one frame. */
typedef struct dtc_environment_frame {
  size_t size;
  double clock; /* s by the core's clock, at the last update. */
  const dtc_sky* sky;
  const dtc_haze_look* haze;
  const dtc_weather* weather; /* At the eye. */
  uint32_t sky_changed;       /* One of those three differs from the last frame's. */
  uint32_t reserved;
  const dtc_visual* visuals; /* All that are in view, in the order of their ids. */
  size_t visual_count;
  const dtc_effect_id* gone; /* Those of the last frame that have ended, or left the view. */
  size_t gone_count;
  const dtc_sprite_index* order; /* All sprites from back to front, if the agent sorts. */
  size_t order_count;
  const dtc_local_light* lights; /* One for each of the agent's. A flare keeps its place while it has one. */
  size_t light_count;
} dtc_environment_frame;

/* The visual command. If it fails, the next frame says again what has changed and gone. */
typedef dtc_status (*dtc_draw_environment_fn)(void* context, const dtc_environment_frame* frame);
dtc_status dtc_set_draw_environment(dtc_environment* environment, dtc_agent_id agent,
                                    dtc_draw_environment_fn command, void* context, size_t sprite_size);
/* Reads the camera, and hands the IG the latest of all that is in view, in one call. */
dtc_status dtc_draw(dtc_environment* environment, dtc_agent_id agent);

#ifdef __cplusplus
}
#endif

#endif
