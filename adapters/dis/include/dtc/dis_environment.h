/* Joins a DIS gateway to an environment. See docs/dis.md; dtc/dis/environment_link.hpp says more of each
 * field, under the same names. The conventions are those of dis.h.
 */
#ifndef DTC_DIS_ENVIRONMENT_H
#define DTC_DIS_ENVIRONMENT_H

#include <dtc/dis.h>
#include <dtc/environment.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a process or a round makes. */
typedef struct dtc_dis_effect {
  size_t size;
  const char* name;
  const char* types;
  const dtc_smoke_source* smoke; /* Give one of these two. */
  const dtc_flare_round* flare;
  int32_t warhead; /* That a round must have; a whole thousand stands for all up to the next. -1 for any. */
  uint32_t reserved;
} dtc_dis_effect;

/* What the values of a Gridded Data PDU mean. The datum is each of them times the scale, plus the offset. */
typedef struct dtc_dis_sample {
  size_t size;
  uint32_t type;
  uint32_t datum;
  double scale, offset;
} dtc_dis_sample;

typedef struct dtc_dis_environment_link {
  size_t size;
  uint32_t receive_effects; /* From Environmental Processes and Detonations. */
  uint32_t receive_weather; /* From Gridded Data. */
  uint32_t raise_dust;      /* Behind the entities that have running gear. */
  uint32_t send_effects;
  uint32_t send_weather;  /* Off by default. An exercise should have one such source. */
  uint32_t first_process; /* Our processes are numbered from here. */
  double heartbeat;       /* s between the PDUs of a process that has not changed. */
  double timeout;         /* s without news, after which another's process is put out. */
  double weather_heartbeat;
  const dtc_dis_effect* obscurants; /* These rows come after the standard ones. */
  size_t obscurant_count;
  const dtc_dis_effect* payloads;
  size_t payload_count;
  const dtc_dis_sample* samples;
  size_t sample_count;
} dtc_dis_environment_link;

dtc_status dtc_dis_default_effect(dtc_dis_effect* effect, size_t size);
dtc_status dtc_dis_default_sample(dtc_dis_sample* sample, size_t size);
dtc_status dtc_dis_default_environment_link(dtc_dis_environment_link* link, size_t size);

/* In place of any other. An environment that is destroyed is detached. `link` may be null. */
dtc_status dtc_dis_attach(dtc_dis* gateway, dtc_environment* environment,
                          const dtc_dis_environment_link* link);
/* Puts out what the other simulators kept burning. */
dtc_status dtc_dis_detach(dtc_dis* gateway);

#ifdef __cplusplus
}
#endif

#endif
