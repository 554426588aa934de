/* What may be asked of an environment, by any thread. Part of environment.h. */
#ifndef DTC_ENVIRONMENT_QUERIES_H
#define DTC_ENVIRONMENT_QUERIES_H

#include <dtc/core_environment.h>
#include <dtc/mobility.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of the cell at a level, or the finest above it. Outside the grid, it is the nearest cell's. */
dtc_status dtc_get_weather(const dtc_environment* environment, dtc_vec3 at, uint32_t level,
                           dtc_weather* weather, size_t size);
/* As of the last update, like the next two. */
dtc_status dtc_get_sky(const dtc_environment* environment, dtc_sky* sky, size_t size);
dtc_status dtc_get_environment_clock(const dtc_environment* environment, double* clock);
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
  /* lux on a surface that faces the sun, or the moon if that is brighter, in the shadows of clouds, smoke and
     dust. The ground and features cast none here. */
  double direct_light;
  double natural_light; /* lux on a level surface from sun, moon and sky, in those shadows. */
} dtc_air_sample;

dtc_status dtc_air_samples(const dtc_environment* environment, const dtc_vec3* at, dtc_air_sample* samples,
                           size_t count, size_t sample_size);

/* The soil, snow or ice at one place, as a thermal sight sees it. All are NaN over a void or the open sea. */
typedef struct dtc_thermal_sample {
  size_t size;
  double temperature;    /* Degrees Celsius */
  double mid_ir, far_ir; /* W/(m2 sr) that leave it in that band: its own heat, and the sky's mirrored. */
} dtc_thermal_sample;

/* It may be pending. */
dtc_status dtc_thermal_samples(const dtc_environment* environment, const dtc_vec2* at,
                               dtc_thermal_sample* samples, size_t count, size_t sample_size);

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
