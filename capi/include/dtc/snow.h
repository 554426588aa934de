/* Snow and ice on a core's ground, and on a host's models. See docs/snow.md. The C++ headers beside this one
 * say more of each call and field, under the same names. The conventions are those of dtc.h.
 */
#ifndef DTC_SNOW_H
#define DTC_SNOW_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rules and weather. A change holds at once, replicates and is saved. ---- */

/* Lays snow and ice by these rules, in place of any before; no text takes them away. An error names the line.
 * Give a file's bytes as they are. `size` may count a terminating zero, and none is needed. */
dtc_status dtc_set_snow(dtc_core* core, const char* rules, size_t size);
/* Raises the snow by so many m, which fills tracks; or lowers it. */
dtc_status dtc_add_snow(dtc_core* core, double depth);

typedef struct dtc_snow_weather {
  size_t size;
  double duration;            /* s */
  double temperature;         /* Degrees Celsius */
  double humidity;            /* Per cent */
  double wind_speed;          /* m/s */
  double pressure;            /* Pa */
  double shortwave, longwave; /* W/m2 */
  double snowfall, rain;      /* kg/m2 an hour */
} dtc_snow_weather;

dtc_status dtc_default_snow_weather(dtc_snow_weather* spell, size_t size);
/* Has snow fall, settle and melt, and ice grow and thaw, by spells of weather in turn. */
dtc_status dtc_weather_snow(dtc_core* core, const dtc_snow_weather* spells, size_t count);

/* ---- Queries: any thread ---- */

enum { DTC_SEASON_SUMMER, DTC_SEASON_AUTUMN, DTC_SEASON_WINTER, DTC_SEASON_SPRING };

/* What holds on open, level ground. */
typedef struct dtc_winter {
  size_t size;
  uint32_t has_rules;
  uint32_t season; /* DTC_SEASON_ */
  double depth;    /* m */
  double density;  /* kg/m3 */
  double ice;      /* m; infinite if solid. */
  double canopy;   /* The snow on trees, from 0 to 1. */
  double snowfall; /* kg/m2 an hour */
  double wind_speed, wind_from;
  double surface_temperature;
  uint32_t always_crawl;
  uint32_t reserved;
} dtc_winter;

dtc_status dtc_get_winter(const dtc_core* core, dtc_winter* winter, size_t size);

enum { DTC_SNOW_RULES_SIZE = 8193 }; /* Room for any rules, and their terminating zero. */

/* Those in force, without their comments. */
dtc_status dtc_snow_rules(const dtc_core* core, char* rules, size_t size);

typedef struct dtc_snow_sample {
  size_t size;
  uint32_t presence; /* DTC_PRESENCE_ */
  uint32_t reserved;
  double height, original_height; /* Of what shows: snow, ice, or else the ground. */
  double depth, original_depth;   /* m */
  double mass;                    /* kg/m2 */
  double density;                 /* kg/m3 */
  double compaction;              /* From 0, as it fell, to 1, packed. */
  double ice, ice_load, ice_rise; /* As in dtc_snow_layer, but zero where it is broken. */
} dtc_snow_sample;

/* It fails with DTC_NO_GROUND or DTC_PENDING where there is no answer. */
dtc_status dtc_sample_snow(const dtc_core* core, dtc_vec2 at, dtc_snow_sample* sample, size_t size);
dtc_status dtc_snow_samples(const dtc_core* core, const dtc_vec2* at, dtc_snow_sample* samples, size_t count,
                            size_t sample_size);

typedef struct dtc_snow_texel {
  float depth, compaction, ice, change;
} dtc_snow_texel;

/* Fills `count` texels, in rows of so many columns, that cover the area. The status may be DTC_PENDING. */
dtc_status dtc_snow_texture(const dtc_core* core, dtc_box2 area, size_t columns, dtc_snow_texel* texels,
                            size_t count);

enum { DTC_POSTURE_STANDING, DTC_POSTURE_KNEELING, DTC_POSTURE_PRONE };

/* One sole with the area on which an adult rests. */
dtc_status dtc_footprint(uint32_t posture, dtc_foot* foot, size_t size);

/* ---- Commands ---- */

/* What winter has laid on one place, before anything disturbs it. */
typedef struct dtc_snow_layer {
  size_t size;
  double depth;    /* m */
  double density;  /* kg/m3 */
  double ice;      /* m; infinite if solid. */
  double ice_load; /* N that the ice bears. */
  double ice_rise; /* m from the ground up to the top of the ice. */
  double water;    /* m from there down to the bed. */
} dtc_snow_layer;

/* Adjusts the layer at each place. It runs on any thread that reads the snow. */
typedef dtc_status (*dtc_supply_snow_fn)(void* context, const dtc_vec2* at, dtc_snow_layer* layers,
                                         size_t count);
dtc_status dtc_set_supply_snow(dtc_core* core, dtc_supply_snow_fn command, void* context, size_t layer_size);

/* Hears that winter has changed, and in which area the undisturbed snow has; that may be empty. */
typedef dtc_status (*dtc_snow_changed_fn)(void* context, const dtc_winter* winter, const dtc_box2* area);
dtc_status dtc_set_snow_changed(dtc_core* core, dtc_snow_changed_fn command, void* context);

typedef struct dtc_snow_contact {
  size_t size;
  dtc_modifier_id id;
  dtc_vec2 at;
  double pressure; /* Pa */
  double width;    /* m */
  double depth;    /* m of snow, as the modifier found it, */
  double density;  /* and its kg/m3. */
} dtc_snow_contact;

/* Adjusts the density to which the snow is packed. It runs on the tasks' threads. */
typedef dtc_status (*dtc_compress_snow_fn)(void* context, const dtc_snow_contact* contact, double* density);
dtc_status dtc_set_compress_snow(dtc_core* core, dtc_compress_snow_fn command, void* context);

typedef struct dtc_spray {
  size_t size;
  dtc_modifier_id id;
  dtc_vec3 at, velocity;
  double mass; /* kg */
} dtc_spray;

/* Hears, once a frame, of the snow that modifiers throw up. */
typedef dtc_status (*dtc_snow_sprayed_fn)(void* context, const dtc_spray* sprays, size_t count);
dtc_status dtc_set_snow_sprayed(dtc_core* core, dtc_snow_sprayed_fn command, void* context,
                                size_t spray_size);

/* ---- For an IG. These need no core, and any thread may call them. ---- */

/* Makes a context for dtc_terrain_triangles that gives the undisturbed snow on a square lattice, `step`
 * apart, with z vertical: `ground` plus `cover`, which gives the m of snow and ice on it. Diagonals follow
 * the edges of ploughed roads. */
dtc_status dtc_terrain_from_snow(dtc_supply_heights_fn ground, void* ground_context,
                                 dtc_supply_heights_fn cover, void* cover_context, double step,
                                 dtc_terrain** terrain);

typedef struct dtc_snow_cap_settings {
  size_t size;
  dtc_vec3 up;     /* In the model's axes. Its length does not matter, but may not be zero. */
  double depth;    /* On a level face, in the model's units. */
  double steepest; /* Degrees, below 90. Snow thins towards this slope, and a steeper face has none. */
} dtc_snow_cap_settings;

/* A closed mesh in the model's axes, with triangles counter-clockwise from outside. It may be empty. */
typedef struct dtc_snow_cap {
  size_t size;
  const dtc_vec3* positions;
  size_t position_count;
  const uint32_t* indices; /* Three to a triangle. */
  size_t index_count;
} dtc_snow_cap;

typedef dtc_status (*dtc_snow_cap_fn)(void* context, const dtc_snow_cap* cap);

dtc_status dtc_default_snow_cap_settings(dtc_snow_cap_settings* settings, size_t size);
/* Calls `take` once, with the snow that lies on those upward faces of a model that no other face shelters.
 * The model has three indices to a triangle, counter-clockwise from outside. `no_snow` lists triangles,
 * counted from 0, that stay bare. */
dtc_status dtc_make_snow_cap(const dtc_vec3* positions, size_t position_count, const uint32_t* indices,
                             size_t index_count, const uint32_t* no_snow, size_t no_snow_count,
                             const dtc_snow_cap_settings* settings, dtc_snow_cap_fn take, void* context);

#ifdef __cplusplus
}
#endif

#endif
