/* The weather, and the messages that set it. Part of environment.h. */
#ifndef DTC_WEATHER_H
#define DTC_WEATHER_H

#include <dtc/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
