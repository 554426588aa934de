/* Phenomena: what there is to draw and to look through. Part of environment.h. */
#ifndef DTC_PHENOMENON_H
#define DTC_PHENOMENON_H

#include <dtc/core_environment.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
