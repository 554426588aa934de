/* Soils and their strata. See docs/soil.md. Part of dtc.h. */
#ifndef DTC_SOIL_H
#define DTC_SOIL_H

#include <dtc/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A place in a core's table of soils. */
typedef uint32_t dtc_soil_id;

/* The visual materials of the standard soils. A host's own soils may use any number. */
enum {
  DTC_MATERIAL_SAND,
  DTC_MATERIAL_LOAM,
  DTC_MATERIAL_CLAY,
  DTC_MATERIAL_GRAVEL,
  DTC_MATERIAL_ROCK,
  DTC_MATERIAL_PAVEMENT,
  DTC_MATERIAL_SNOW
};

/* Bekker-Wong pressure and Janosi shear. See docs/soil.md. */
typedef struct dtc_soil {
  size_t size;
  const char* name; /* The library's last as long as their core, or the library for a standard soil. */
  double n;
  double kc;                /* N/m^(n+1) */
  double kphi;              /* N/m^(n+2) */
  double cohesion;          /* Pa */
  double friction_angle;    /* degrees */
  double shear_modulus;     /* m */
  double repose_angle;      /* degrees, of the loose soil */
  double density;           /* kg/m3, undisturbed */
  double swell;             /* Growth in volume when dug, as a share. */
  double compressibility;   /* Share of a rut's depth that is compaction. */
  double elastic_modulus;   /* Pa/m */
  double crater_efficiency; /* Cooper's E */
  double wet_bearing;       /* The share of kc and kphi that is left when it is saturated, */
  double wet_shear;         /* and of cohesion and friction. */
  uint32_t hard;            /* Only explosions change it. */
  uint32_t material;
  float colour[3]; /* sRGB, from 0 to 1. */
  uint32_t reserved;
} dtc_soil;

dtc_status dtc_default_soil(dtc_soil* soil, size_t size);
size_t dtc_standard_soil_count(void);
dtc_status dtc_get_standard_soil(size_t index, dtc_soil* soil, size_t size);
dtc_status dtc_find_standard_soil(const char* name, dtc_soil* soil, size_t size);
/* Names the first value that is out of range. */
dtc_status dtc_validate_soil(const dtc_soil* soil);

typedef struct dtc_stratum {
  dtc_soil_id soil;
  uint32_t reserved;
  double thickness; /* m. The last stratum has no bottom, whatever this says. */
} dtc_stratum;

enum { DTC_MAX_STRATA = 6 };

/* What lies below a place, from the undisturbed surface down. */
typedef struct dtc_soil_profile {
  uint32_t count;
  uint32_t reserved;
  dtc_stratum strata[DTC_MAX_STRATA];
} dtc_soil_profile;

typedef struct dtc_named_stratum {
  const char* soil;
  double thickness; /* m */
} dtc_named_stratum;

#ifdef __cplusplus
}
#endif

#endif
