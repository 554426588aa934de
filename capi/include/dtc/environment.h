/* Weather, light, haze, smoke and clouds, which act on a core's ground. See docs/environment.md.
 * <dtc/environment.hpp> and the headers that it includes say more of each call and field.
 *
 * The conventions are those of dtc.h. Whatever the core's axes, all is in SI units, with x east, y north and
 * z up. A time of day is UTC, in seconds from 1970 without leap seconds. Colours are linear, with the
 * primaries of sRGB.
 */
#ifndef DTC_ENVIRONMENT_H
#define DTC_ENVIRONMENT_H

#include <dtc/mobility.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Weather ---- */

enum {
  DTC_AEROSOL_NONE,
  DTC_AEROSOL_RURAL,
  DTC_AEROSOL_MARITIME,
  DTC_AEROSOL_URBAN,
  DTC_AEROSOL_ADVECTION_FOG,
  DTC_AEROSOL_RADIATION_FOG
};

enum { DTC_CLOUD_CUMULUS, DTC_CLOUD_STRATOCUMULUS, DTC_CLOUD_STRATUS, DTC_CLOUD_NIMBOSTRATUS };

/* Pasquill's classes, from very unstable air to stable. */
enum {
  DTC_STABILITY_AUTOMATIC, /* It follows the wind, sun and cloud. */
  DTC_STABILITY_A,
  DTC_STABILITY_B,
  DTC_STABILITY_C,
  DTC_STABILITY_D,
  DTC_STABILITY_E,
  DTC_STABILITY_F
};

/* The weather in one cell. Heights are above the settings' `ground_level`. */
typedef struct dtc_weather {
  size_t size;
  double temperature;           /* Degrees Celsius, from -100 to 70. */
  double humidity;              /* Per cent, over water. */
  double pressure;              /* Pa */
  double wind_east, wind_north; /* m/s toward +x and +y, 10 m above the ground. */
  double meteorological_range;  /* m over which the aerosol and the air leave 2 % of a contrast. */
  double rain, snowfall;        /* mm/h of water. */
  double fog_height;            /* m up to the top of a low fog; zero for none. */
  double fog_range;             /* m: the meteorological range in that fog. */
  double low_cover, middle_cover, high_cover; /* Shares of the sky. */
  double low_base, middle_base, high_base;    /* m */
  uint32_t aerosol;                           /* DTC_AEROSOL_ */
  uint32_t low_form;                          /* DTC_CLOUD_ */
  uint32_t stability;                         /* DTC_STABILITY_ */
  uint32_t reserved;
} dtc_weather;

/* The types of data. A mask has the bit `1u << datum` for each. */
enum {
  DTC_DATUM_TEMPERATURE,
  DTC_DATUM_HUMIDITY,
  DTC_DATUM_PRESSURE,
  DTC_DATUM_WIND_EAST,
  DTC_DATUM_WIND_NORTH,
  DTC_DATUM_METEOROLOGICAL_RANGE,
  DTC_DATUM_AEROSOL,
  DTC_DATUM_RAIN,
  DTC_DATUM_SNOWFALL,
  DTC_DATUM_FOG_HEIGHT,
  DTC_DATUM_FOG_RANGE,
  DTC_DATUM_LOW_COVER,
  DTC_DATUM_MIDDLE_COVER,
  DTC_DATUM_HIGH_COVER,
  DTC_DATUM_LOW_BASE,
  DTC_DATUM_MIDDLE_BASE,
  DTC_DATUM_HIGH_BASE,
  DTC_DATUM_LOW_FORM,
  DTC_DATUM_STABILITY,
  DTC_DATUM_TIME = 30, /* The time of day, which changes once in each of its seconds. */
  DTC_DATUM_SKY = 31
};

/* Masks. */
enum { DTC_ALL_WEATHER = 0x7FFFF, DTC_WIND_DATA = 0x18 };

dtc_status dtc_default_weather(dtc_weather* weather, size_t size);
/* As the field is spelt; empty for a number that is no datum. */
const char* dtc_datum_name(uint32_t datum);
/* A global datum gives NaN. */
dtc_status dtc_get_datum(const dtc_weather* weather, uint32_t datum, double* value);
/* Fails, naming the datum, unless the value is in its range. */
dtc_status dtc_set_datum(dtc_weather* weather, uint32_t datum, double value);
/* `from` is in degrees clockwise from +y. */
dtc_status dtc_set_wind(dtc_weather* weather, double speed, double from);

enum {
  DTC_WEATHER_UNIFORM,  /* Sets some data everywhere. */
  DTC_WEATHER_OBSERVED, /* Sets them in a station's cell, and in those within its radius. */
  DTC_WEATHER_GRIDDED   /* Sets one datum, by interpolation. */
};

enum { DTC_MAX_GRID_VALUES = 14000 };

/* Where two say something of one datum in one cell, the later holds. Other kinds' fields are not read. */
typedef struct dtc_weather_message {
  size_t size;
  uint32_t kind;              /* DTC_WEATHER_ */
  uint32_t data;              /* Uniform or observed: a mask of what it sets, */
  const dtc_weather* weather; /* and the values. */
  dtc_vec2 at;                /* Observed, like the next. */
  double radius;              /* m */
  uint32_t datum;             /* Gridded, like the rest. */
  uint32_t columns, rows, layers;
  dtc_vec3 first;      /* The place of the south-western, lowest value. */
  dtc_vec3 step;       /* m between values. */
  const float* values; /* West to east, then south to north, then upward. */
  size_t value_count;
} dtc_weather_message;

dtc_status dtc_default_weather_message(dtc_weather_message* message, size_t size);

/* ---- Sun, moon and time ---- */

/* Where the origin is on the Earth. */
typedef struct dtc_locale {
  double latitude, longitude; /* Degrees north and east. */
  double north;               /* Degrees clockwise from +y to true north. */
} dtc_locale;

typedef struct dtc_luminary {
  double azimuth;     /* Degrees clockwise from true north. */
  double elevation;   /* Degrees, without refraction. */
  dtc_vec3 direction; /* Toward it. */
  double distance;    /* m */
  double illuminance; /* lux of direct light on a surface that faces it, on average under the clouds. */
  float colour[3];    /* The greatest is 1. */
  uint32_t reserved;
} dtc_luminary;

typedef struct dtc_sky {
  size_t size;
  double time;
  dtc_luminary sun, moon;
  double moon_fraction;       /* The share of its disc that is lit. */
  double illuminance;         /* lux on level ground. */
  double diffuse;             /* The lux of that which do not come straight from the sun or the moon. */
  double shortwave, longwave; /* W/m2 of sunlight, and of heat from the sky. */
  float zenith[3];            /* In cd/m2, as are the next two. */
  float horizon[3];           /* Away from the sun. */
  float glow[3];              /* What the horizon has more at the sun's azimuth. */
  uint32_t reserved;
} dtc_sky;

dtc_status dtc_default_sky(dtc_sky* sky, size_t size);
dtc_status dtc_validate_locale(dtc_locale locale);
/* For the years 1900 to 2099. `weather` may be null. It takes about 0.2 ms. */
dtc_status dtc_sky_at(dtc_locale locale, double time, const dtc_weather* weather, dtc_sky* sky, size_t size);

enum { DTC_UTC_TEXT_SIZE = 21 };

/* Reads ISO 8601, such as "2005-08-29T20:24:00Z" or "2005-08-29 13:24-07:00". Without a zone it is UTC. */
dtc_status dtc_read_utc(const char* text, double* time);
/* Writes the first of those forms, with a terminating zero. */
dtc_status dtc_utc_text(double time, char* text, size_t size);

/* ---- Sources of smoke and light ---- */

/* 0.4 to 0.7, 0.7 to 1.1, 3 to 5, and 8 to 12 micrometres. */
enum { DTC_BAND_VISIBLE, DTC_BAND_NEAR_IR, DTC_BAND_MID_IR, DTC_BAND_FAR_IR, DTC_BAND_COUNT };

/* Something that makes an obscurant: at once in a burst, or steadily as it burns, or both. */
typedef struct dtc_smoke_source {
  size_t size;
  const char* name;                  /* Up to 64 bytes. */
  double extinction[DTC_BAND_COUNT]; /* m2/g of what is in the air. */
  double dry_yield, humid_yield;     /* kg in the air for each kg of fill, in dry air and at 90 % humidity. */
  double burst_mass;                 /* kg of fill. */
  double burst_heat;                 /* J that lift the burst. */
  double burn_mass;                  /* kg of fill. */
  double burn_time;                  /* s, up to a week. */
  double burn_heat;                  /* W that lift the plume. */
  double radius;                     /* m, at the start. */
  double settling;                   /* m/s at which the particles fall. */
  double lifetime;                   /* s for which what has been let out is followed, up to 3,600. */
  double flame;                      /* cd while it burns. */
  float colour[3];                   /* The share of the light that it scatters. */
  uint32_t is_dust;
} dtc_smoke_source;

dtc_status dtc_default_smoke_source(dtc_smoke_source* source, size_t size);
size_t dtc_standard_smoke_source_count(void);
dtc_status dtc_get_standard_smoke_source(size_t index, dtc_smoke_source* source, size_t size);
dtc_status dtc_find_standard_smoke_source(const char* name, dtc_smoke_source* source, size_t size);
/* Names the first value that is out of range. */
dtc_status dtc_validate_smoke_source(const dtc_smoke_source* source);

typedef struct dtc_flare_round {
  size_t size;
  const char* name; /* Up to 64 bytes. */
  double intensity; /* cd */
  double burn_time; /* s, up to a week. */
  double descent;   /* m/s under its parachute, with which it drifts. At zero it has none, and stays. */
  double cone;      /* Degrees from straight down, within which it shines. */
  double height;    /* m above the ground at which it is usually lit. A release's `at` decides. */
  float colour[3];
  uint32_t is_flash; /* It is brightest at once, and dies away. */
} dtc_flare_round;

dtc_status dtc_default_flare_round(dtc_flare_round* flare, size_t size);
size_t dtc_standard_flare_round_count(void);
dtc_status dtc_get_standard_flare_round(size_t index, dtc_flare_round* flare, size_t size);
dtc_status dtc_find_standard_flare_round(const char* name, dtc_flare_round* flare, size_t size);
dtc_status dtc_validate_flare_round(const dtc_flare_round* flare);

/* ---- An environment on a core ---- */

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
  dtc_locale locale;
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
dtc_status dtc_release_effect(dtc_environment* environment, const dtc_release* release, dtc_effect_id* id);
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

/* ---- Aerodrome reports: METAR and SPECI. See docs/weather-feeds.md. ---- */

/* A group such as "BKN028", "FEW015CB", "VV001" or "NSC". */
typedef struct dtc_metar_cloud {
  const char* amount; /* FEW, SCT, BKN, OVC, VV, SKC, CLR, NSC or NCD; empty for slashes. */
  double base;        /* m above the station, or NaN; for VV, the vertical visibility. */
  const char* type;   /* Such as CB or TCU, or empty. */
} dtc_metar_cloud;

/* What a report says. A number that it leaves out, or gives as slashes, is NaN. */
typedef struct dtc_metar {
  size_t size;
  const char* text; /* The report, in capitals and on one line. */
  const char* station;
  int32_t day, hour, minute; /* UTC */
  uint32_t special;          /* It is a SPECI. */
  double time;               /* If a date stood before the report. */
  double wind_from;          /* Degrees clockwise from true north. NaN too if it is variable. */
  double wind_speed, gust;   /* m/s */
  double veers_from, veers_to;
  double visibility; /* m, prevailing. */
  uint32_t or_more;  /* The visibility is the most that is reported, as in "9999". */
  uint32_t cavok;
  uint32_t is_nil;            /* The station made no observation. */
  uint32_t weather_missing;   /* It was not observed, so its absence says nothing. */
  const char* const* weather; /* Present weather, such as "-RA" and "BR". */
  size_t weather_count;
  const dtc_metar_cloud* clouds;
  size_t cloud_count;
  double temperature, dew_point; /* Degrees Celsius. */
  double pressure;               /* Pa at sea level: QNH. */
  const char* trend;             /* The forecast, as text. It sets none of the above. */
  const char* remarks;
} dtc_metar;

typedef dtc_status (*dtc_metar_fn)(void* context, const dtc_metar* report);

dtc_status dtc_default_metar(dtc_metar* report, size_t size);
/* Lends `take` the one report of a text. The error names the group that is garbled or missing. The size may
 * count a terminating zero, and none is needed. */
dtc_status dtc_read_metar(const char* text, size_t size, dtc_metar_fn take, void* context);
/* Likewise for each sound report of a file, as it was downloaded, until `take` fails. `garbled` may be null;
 * it first hears of each that is left out. It is an error if none is sound. */
dtc_status dtc_read_metars(const char* text, size_t size, dtc_metar_fn take, dtc_log_fn garbled,
                           void* context);

/* Where a report holds. */
typedef struct dtc_weather_station {
  size_t size;
  dtc_vec2 at;
  double radius;    /* m */
  double elevation; /* m above the sea, to which the pressure is brought. */
} dtc_weather_station;

dtc_status dtc_default_weather_station(dtc_weather_station* station, size_t size);
/* Gives a report's weather, and in `data` the mask of what it says. It fails for one that says nothing, or
 * that lacks any of the `required` data, which it names. `station` may be null. */
dtc_status dtc_observed_weather(const dtc_metar* report, dtc_locale locale,
                                const dtc_weather_station* station, uint32_t required, dtc_weather* weather,
                                size_t size, uint32_t* data);
/* Sends that as an observed message, for the environment's own locale. */
dtc_status dtc_send_metar(dtc_environment* environment, const dtc_metar* report,
                          const dtc_weather_station* station, uint32_t required);

/* ---- Models. Each host chooses its own. ---- */

enum {
  DTC_EVENT_INITIALIZE,          /* It has become active. The three settings and the messages follow. */
  DTC_EVENT_UPDATE,              /* Its interval has passed. */
  DTC_EVENT_ENVIRONMENT_MESSAGE, /* `weather` or `effect`, from this host or a replica. One may come again. */
  DTC_EVENT_ENTITY_MESSAGE,      /* `entity`, likewise. */
  DTC_EVENT_RERUN,               /* `changed`. It comes just before an update, and before the first. */
  DTC_EVENT_SET_DETAIL,          /* `value`, as for the next two. */
  DTC_EVENT_SET_INTERVAL,
  DTC_EVENT_SET_FIDELITY,
  DTC_EVENT_CLEAR /* It is no longer active. What it had set to be drawn is removed after this. */
};

/* The pointers are null unless the kind names them. */
typedef struct dtc_model_event {
  size_t size;
  uint32_t kind;    /* DTC_EVENT_ */
  uint32_t changed; /* A mask of its dependencies that have changed in the region of interest. */
  double clock;     /* s by the core's clock; of an entity message, when that was sent. */
  double value;
  const dtc_weather_message* weather;
  const dtc_effect* effect;
  const dtc_entity_report* entity;
} dtc_model_event;

/* If it fails in a rerun, the same changes come again. */
typedef dtc_status (*dtc_handle_event_fn)(void* context, const dtc_model_event* event);

typedef struct dtc_event_handler {
  uint32_t kind; /* DTC_EVENT_ */
  uint32_t reserved;
  dtc_handle_event_fn command; /* It may not be null. */
  void* context;
} dtc_event_handler;

/* What a host may change of a model while it runs. */
typedef struct dtc_model_controls {
  size_t size;
  uint32_t active;
  uint32_t reserved;
  double detail;   /* From 0 to 1: how much it gives to draw. */
  double interval; /* s by the clock between its updates, up to a day; 0 for every one. */
  double fidelity; /* From 0 to 1: how finely it computes. */
} dtc_model_controls;

typedef struct dtc_environment_model {
  size_t size;
  const char* name;                  /* Up to 64 lower-case letters, digits, hyphens and underscores. */
  const dtc_event_handler* handlers; /* Those of one kind run in this order. */
  size_t handler_count;
  uint32_t dependencies; /* A mask of data. */
  uint32_t reserved;
  const dtc_model_controls* controls; /* Null for the defaults. */
  const char* role; /* Of the models that have the same, the one that was activated last is active. */
} dtc_environment_model;

dtc_status dtc_default_model_controls(dtc_model_controls* controls, size_t size);
dtc_status dtc_default_environment_model(dtc_environment_model* model, size_t size);
/* Registers a model of the host's, after all others. It may then be named in a list. */
dtc_status dtc_add_model(dtc_environment* environment, const dtc_environment_model* model);
/* The list that an environment starts with. */
const char* dtc_standard_models(void);
/* Registers the models that the text names, one on a line, in place of all others. The size may count a
 * terminating zero, and none is needed. After an error, which names the line, all is as it was. */
dtc_status dtc_choose_models(dtc_environment* environment, const char* list, size_t size);
dtc_status dtc_control_model(dtc_environment* environment, const char* name,
                             const dtc_model_controls* controls);
/* Where changes of the weather make models run again. With null, see `interest_radius`. */
dtc_status dtc_set_environment_region(dtc_environment* environment, const dtc_box2* region);

typedef struct dtc_model_status {
  size_t size;
  const char* name;
  const dtc_model_controls* controls;
  uint64_t updates, reruns; /* Since it was registered. */
} dtc_model_status;

/* Calls `take` with each, in the order of registration, until that fails. */
typedef dtc_status (*dtc_model_status_fn)(void* context, const dtc_model_status* model);
dtc_status dtc_models(const dtc_environment* environment, dtc_model_status_fn take, void* context);

/* ---- The database. Changes stay on this host: they are for its models. A null region is all space. ---- */

enum { DTC_FINEST_LEVEL = 8 };

/* Divides the cells that touch the region down to a level. New cells start as their parents are. */
dtc_status dtc_refine_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level);
/* Removes the cells below a level from those of that level that touch the region. */
dtc_status dtc_coarsen_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level);
/* Sets a mask of data in the cells of a level that touch the region. Finer cells get the same, and coarser
 * ones the mean of their children. */
dtc_status dtc_set_weather(dtc_environment* environment, const dtc_box3* region, uint32_t level,
                           uint32_t data, const dtc_weather* weather);
dtc_status dtc_set_sky(dtc_environment* environment, const dtc_sky* sky);

/* Rises with each change in the database. */
dtc_status dtc_get_revision(const dtc_environment* environment, uint64_t* revision);
/* The update flags: a mask of the global data, and those in a region, that have changed since a revision. */
dtc_status dtc_get_changed_data(const dtc_environment* environment, const dtc_box3* region, uint64_t since,
                                uint32_t* data);

/* ---- Phenomena: what there is to draw and to look through ---- */

enum {
  DTC_PHENOMENON_SMOKE,
  DTC_PHENOMENON_DUST,
  DTC_PHENOMENON_CLOUD,
  DTC_PHENOMENON_FLARE,
  DTC_PHENOMENON_FLASH
};

/* The IG has a picture for each. */
enum { DTC_TEXTURE_BILLOW, DTC_TEXTURE_CLOUD, DTC_TEXTURE_FLARE, DTC_TEXTURE_FLASH, DTC_TEXTURE_FLAME };

/* A textured ellipsoid, which most IGs draw as a rectangle that faces the eye. */
typedef struct dtc_sprite {
  size_t size;
  dtc_vec3 centre;
  dtc_vec2 axis;      /* The direction of its length, in plan. */
  dtc_vec3 half_size; /* m: half of its length, width and height. */
  float opacity;      /* At its centre, in visible light. */
  float colour[3];
  float luminance;  /* cd/m2 of its own. At zero, the sky and the lights light it. */
  uint32_t texture; /* DTC_TEXTURE_ */
  float age;        /* s, for an animated texture. */
  uint32_t seed;    /* It keeps this for life: choose a picture's variant and turn by it. */
} dtc_sprite;

/* A Gaussian cloud of particles. */
typedef struct dtc_puff {
  size_t size;
  dtc_vec3 centre;
  dtc_vec2 axis;
  dtc_vec3 sigma;   /* m: the standard deviations along that, across it and upward. */
  double mass;      /* kg */
  double ground;    /* The z of the ground, which reflects what would go below it. */
  uint32_t sprites; /* So many draw it, up to 64. */
  uint32_t seed;
} dtc_puff;

typedef struct dtc_local_light {
  dtc_effect_id id; /* Zero for a light that is not in use. */
  dtc_vec3 at;
  double intensity; /* cd */
  double cone;      /* Degrees from straight down. */
  float colour[3];
  uint32_t reserved;
} dtc_local_light;

/* What a model makes of one plume, cloud or flare. It has up to 4,096 puffs, and as many sprites. */
typedef struct dtc_phenomenon {
  size_t size;
  dtc_effect_id id;
  uint32_t kind;                     /* DTC_PHENOMENON_ */
  float colour[3];                   /* Of the puffs, like the next. */
  double extinction[DTC_BAND_COUNT]; /* m2/g */
  const dtc_puff* puffs;             /* They hide what is behind them, and are drawn as billows. */
  size_t puff_count;
  const dtc_sprite* sprites; /* They are only drawn. */
  size_t sprite_count;
  dtc_local_light light; /* It has one if the intensity is above zero. */
  dtc_vec3 velocity;     /* With which it is drawn to move until it is set again. */
} dtc_phenomenon;

dtc_status dtc_default_sprite(dtc_sprite* sprite, size_t size);
dtc_status dtc_default_puff(dtc_puff* puff, size_t size);
dtc_status dtc_default_phenomenon(dtc_phenomenon* phenomenon, size_t size);
/* Adds or replaces one, on this host. One that a handler sets ends with its model. */
dtc_status dtc_set_phenomenon(dtc_environment* environment, const dtc_phenomenon* phenomenon);
dtc_status dtc_remove_phenomenon(dtc_environment* environment, dtc_effect_id id);

/* Lends one to `take`, as its model last set it. Any thread. */
typedef dtc_status (*dtc_phenomenon_fn)(void* context, const dtc_phenomenon* phenomenon);
dtc_status dtc_get_phenomenon(const dtc_environment* environment, dtc_effect_id id, dtc_phenomenon_fn take,
                              void* context, size_t puff_size, size_t sprite_size);

/* ---- Agents, one for each IG or channel: any thread ---- */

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

/* ---- Queries: any thread ---- */

/* Of the cell at a level, or the finest above it. Outside the grid, it is the nearest cell's. */
dtc_status dtc_get_weather(const dtc_environment* environment, dtc_vec3 at, uint32_t level,
                           dtc_weather* weather, size_t size);
/* As of the last update, like the next two. */
dtc_status dtc_get_sky(const dtc_environment* environment, dtc_sky* sky, size_t size);
dtc_status dtc_get_clock(const dtc_environment* environment, double* clock);
dtc_status dtc_get_time(const dtc_environment* environment, double* time);
/* As dtc_set_time gave it, here or at a replica. */
dtc_status dtc_get_time_rate(const dtc_environment* environment, double* rate);
/* The z that is in use for the settings' `ground_level`. */
dtc_status dtc_get_ground_level(const dtc_environment* environment, double* level);

/* A straight way through the air. */
typedef struct dtc_air_path {
  dtc_vec3 from, to;     /* From the observer, and up to 1,000 km apart. */
  uint32_t above_ground; /* Each z is a height above the ground there. */
  uint32_t reserved;
} dtc_air_path;

/* Shares of the light that pass along a path. All are NaN if an end that is `above_ground` has none. */
typedef struct dtc_transmission {
  size_t size;
  double transmittance; /* The product of the next four. */
  double haze;          /* Air, aerosol, fog, rain and snow. */
  double cloud, smoke, dust;
  double radiance; /* W/(m2 sr) that the path adds, by scattering or by its own heat. */
} dtc_transmission;

/* In a DTC_BAND_, through haze, cloud, smoke and dust, but not the ground: see dtc_look. */
dtc_status dtc_transmittance(const dtc_environment* environment, uint32_t band, const dtc_air_path* paths,
                             dtc_transmission* transmissions, size_t count, size_t transmission_size);

/* What is in the air at one place. */
typedef struct dtc_air_sample {
  size_t size;
  double cloud_water; /* g/m3 */
  double cloud_above; /* The optical depth of the clouds straight overhead, in visible light. */
  double smoke, dust; /* g/m3 */
  double local_light; /* lux on a level surface from flares, flashes and fires, through the air. */
} dtc_air_sample;

dtc_status dtc_air_samples(const dtc_environment* environment, const dtc_vec3* at, dtc_air_sample* samples,
                           size_t count, size_t sample_size);

/* Line of sight, joined with the air's transmittance. */
typedef struct dtc_seeing {
  size_t size;
  double transmittance; /* Through foliage and air; zero unless the line is clear. */
  uint32_t visibility;  /* As in a dtc_sighting, like the next three. */
  uint32_t reserved;
  double distance;
  dtc_feature_id feature;
  double foliage; /* The sighting's transmittance. */
  double air;     /* The transmittance of the whole line, as if ground and features were not there. */
  double haze, cloud, smoke, dust, radiance; /* As in a dtc_transmission. */
} dtc_seeing;

/* On the thread that uses the mobility. */
dtc_status dtc_look(dtc_mobility* mobility, const dtc_environment* environment, uint32_t band,
                    const dtc_sight_line* lines, dtc_seeing* seeings, size_t count, size_t seeing_size);

#ifdef __cplusplus
}
#endif

#endif
