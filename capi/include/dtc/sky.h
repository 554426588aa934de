/* Sun, moon and time. Part of environment.h. */
#ifndef DTC_SKY_H
#define DTC_SKY_H

#include <dtc/weather.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where the origin is on the Earth. */
typedef struct dtc_geo_origin {
  double latitude, longitude; /* Degrees north and east. */
  double north;               /* Degrees clockwise from +y to true north. */
} dtc_geo_origin;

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
dtc_status dtc_validate_geo_origin(dtc_geo_origin geo_origin);
/* For the years 1900 to 2099. `weather` may be null. It takes about 0.2 ms. */
dtc_status dtc_sky_at(dtc_geo_origin geo_origin, double time, const dtc_weather* weather, dtc_sky* sky,
                      size_t size);

enum { DTC_UTC_TEXT_SIZE = 21 };

/* Reads ISO 8601, such as "2005-08-29T20:24:00Z" or "2005-08-29 13:24-07:00". Without a zone it is UTC. */
dtc_status dtc_read_utc(const char* text, double* time);
/* Writes the first of those forms, with a terminating zero. */
dtc_status dtc_utc_text(double time, char* text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
