/* Aerodrome reports: METAR and SPECI. See docs/weather-feeds.md. Part of environment.h. */
#ifndef DTC_METAR_H
#define DTC_METAR_H

#include <dtc/core_environment.h>

#ifdef __cplusplus
extern "C" {
#endif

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
dtc_status dtc_observed_weather(const dtc_metar* report, dtc_geo_origin geo_origin,
                                const dtc_weather_station* station, uint32_t required, dtc_weather* weather,
                                size_t size, uint32_t* data);
/* Sends that as an observed message, for the environment's own `geo_origin`. */
dtc_status dtc_send_metar(dtc_environment* environment, const dtc_metar* report,
                          const dtc_weather_station* station, uint32_t required);

#ifdef __cplusplus
}
#endif

#endif
