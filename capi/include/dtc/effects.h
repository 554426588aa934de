/* Sources of smoke and light. Part of environment.h. */
#ifndef DTC_EFFECTS_H
#define DTC_EFFECTS_H

#include <dtc/result.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
