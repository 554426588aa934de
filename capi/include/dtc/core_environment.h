/* An environment on a core, and the messages that it takes. Part of environment.h. */
#ifndef DTC_CORE_ENVIRONMENT_H
#define DTC_CORE_ENVIRONMENT_H

#include <dtc/effects.h>
#include <dtc/ground.h>
#include <dtc/sky.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The thread that drives the core drives it. Agents and queries may use any thread. A model's handler may
 * make any call but dtc_update_environment, dtc_pass_time and those that change models. No command may
 * destroy it. */
typedef struct dtc_environment dtc_environment;

/* The cells of the database at level 0. Each further level halves them. */
typedef struct dtc_weather_grid {
  dtc_box3 extent;
  uint32_t columns, rows; /* Their product is at most 4,096. */
  uint32_t layers;        /* At most 32. With one, cells are divided only in plan. */
  uint32_t reserved;
} dtc_weather_grid;

/* How much fine matter a soil has, for dust. */
typedef struct dtc_silt {
  const char* soil;
  double percent;
} dtc_silt;

typedef struct dtc_environment_settings {
  size_t size;
  dtc_geo_origin geo_origin;
  dtc_weather_grid grid;  /* Replicas should have the same. */
  double ground_level;    /* The z from which haze and clouds are measured; NaN for the ground's at (0, 0). */
  double roughness;       /* m: the length in the wind's logarithmic profile. */
  double interest_radius; /* m round the agents' eyes that are the region of interest, unless one is set. */
  double entity_interval; /* s: an entity's reports are thinned to one in so long. */
  const dtc_silt* silt;   /* For soils that differ from their material's. */
  size_t silt_count;
  uint32_t seed; /* Chooses the clouds' pattern. */
  uint32_t reserved;
} dtc_environment_settings;

dtc_status dtc_default_environment_settings(dtc_environment_settings* settings, size_t size);
/* `settings` may be null. A core needs only one. Once the core is destroyed, which may not happen during a
 * call, calls that need it fail with DTC_STALE_ID. */
dtc_status dtc_connect_environment(const dtc_core* core, const dtc_environment_settings* settings,
                                   dtc_environment** environment);
/* Clears the active models, so their contexts must still be there. Takes null too. */
void dtc_destroy_environment(dtc_environment* environment);

/* Takes in the replicas' messages and the core's explosions, and runs the models that are due. */
dtc_status dtc_update_environment(dtc_environment* environment);
dtc_status dtc_set_environment_log(dtc_environment* environment, dtc_log_fn command, void* context);
/* The terrain command, in place of the core's heights. */
dtc_status dtc_set_read_terrain(dtc_environment* environment, dtc_supply_heights_fn command, void* context);

/* As they were given. `silt` lasts as long as the environment. */
dtc_status dtc_get_environment_settings(const dtc_environment* environment,
                                        dtc_environment_settings* settings, size_t size);

typedef struct dtc_environment_statistics {
  size_t size;
  uint64_t updates;
  uint64_t reruns; /* Of all models. */
  uint64_t cells;  /* In the database, over all levels. */
  uint64_t effects, phenomena, puffs;
} dtc_environment_statistics;

dtc_status dtc_get_environment_statistics(const dtc_environment* environment,
                                          dtc_environment_statistics* statistics, size_t size);

/* ---- Messages, which replicate and are saved ---- */

/* Takes all of them, or none. */
dtc_status dtc_send_weather(dtc_environment* environment, const dtc_weather_message* messages, size_t count);
/* Sets the time of day, which then runs `rate` times as fast as the core's clock. */
dtc_status dtc_set_time(dtc_environment* environment, double time, double rate);
/* Skips up to 31 days, in which the present weather acts on the ground. */
dtc_status dtc_pass_time(dtc_environment* environment, double seconds);

/* Names an effect on every replica, and what is drawn for it. A host's own are below DTC_FIRST_MADE_ID. */
typedef uint64_t dtc_effect_id;

/* An order to start an effect. */
typedef struct dtc_release {
  size_t size;
  const dtc_smoke_source* smoke; /* Give one of these two. */
  const dtc_flare_round* flare;
  dtc_vec3 at;
  dtc_vec3 velocity;     /* That a flare is thrown with. */
  double amount;         /* So many sources in one place. */
  double age;            /* s since it began. */
  dtc_effect_id id;      /* Zero for a new one. An effect that has this id is replaced. */
  uint32_t above_ground; /* z is a height above the ground there. */
  uint32_t shared;       /* Whether replicas get it. */
} dtc_release;

dtc_status dtc_default_release(dtc_release* release, size_t size);
dtc_status dtc_start_effect(dtc_environment* environment, const dtc_release* release, dtc_effect_id* id);
/* Puts a source out. What it has let out drifts on. */
dtc_status dtc_stop_effect(dtc_environment* environment, dtc_effect_id id);

/* An effect that is under way. */
typedef struct dtc_effect {
  size_t size;
  dtc_effect_id id;
  const dtc_smoke_source* smoke; /* One of these two is null. */
  const dtc_flare_round* flare;
  dtc_vec3 at, velocity;
  double amount;
  double start, stop; /* s by the core's clock. The second is infinite unless it was put out. */
  uint32_t shared;
  uint32_t is_ours; /* This core released it, or stopped it. */
} dtc_effect;

/* Calls `take` with each, in the order of their ids, until that fails. */
typedef dtc_status (*dtc_effect_fn)(void* context, const dtc_effect* effect);
dtc_status dtc_effects(const dtc_environment* environment, dtc_effect_fn take, void* context);

/* A ground vehicle, which may raise dust. */
typedef struct dtc_entity_report {
  size_t size;
  uint64_t id; /* The host's own number for it, which is the same on all hosts that report it. */
  dtc_vec2 at, velocity;
  double mass;  /* kg */
  double width; /* m */
  uint32_t tracked;
  uint32_t shared;
} dtc_entity_report;

dtc_status dtc_default_entity_report(dtc_entity_report* entity, size_t size);
/* Report a moving vehicle at least once in each `entity_interval`. */
dtc_status dtc_report_entities(dtc_environment* environment, const dtc_entity_report* entities, size_t count);

#ifdef __cplusplus
}
#endif

#endif
