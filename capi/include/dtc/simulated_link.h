/* A network within one process, on simulated time. Any thread may make these calls. Part of dtc.h. */
#ifndef DTC_SIMULATED_LINK_H
#define DTC_SIMULATED_LINK_H

#include <dtc/network.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_simulated_link dtc_simulated_link;
typedef struct dtc_simulated_link_end dtc_simulated_link_end;

/* What befalls each message on its way to each end. */
typedef struct dtc_simulated_link_settings {
  size_t size;
  double loss;        /* The share that never arrives. */
  double latency;     /* s */
  double jitter;      /* Up to so many s are added at random. */
  double duplication; /* The share of those that arrive, which do so twice. */
  uint64_t seed;
} dtc_simulated_link_settings;

dtc_status dtc_default_simulated_link_settings(dtc_simulated_link_settings* settings, size_t size);
dtc_status dtc_create_simulated_link(const dtc_simulated_link_settings* settings, dtc_simulated_link** link);
/* Applies to messages sent from now on. */
dtc_status dtc_simulated_link_set(dtc_simulated_link* link, const dtc_simulated_link_settings* settings);
dtc_status dtc_simulated_link_advance(dtc_simulated_link* link, double seconds);
/* A new end, in group 0. It keeps the network alive. */
dtc_status dtc_simulated_link_join(dtc_simulated_link* link, dtc_simulated_link_end** end);
/* Makes or heals a partition: an end hears only its own group. */
dtc_status dtc_simulated_link_set_group(dtc_simulated_link* link, const dtc_simulated_link_end* end,
                                        int32_t group);
/* From now on the end hears nothing, and nobody hears it. */
dtc_status dtc_simulated_link_leave(dtc_simulated_link_end* end);
dtc_status dtc_simulated_link_traffic(const dtc_simulated_link_end* end, uint64_t* bytes_sent,
                                      uint64_t* bytes_received);

/* As in `dtc_set_send(core, dtc_simulated_link_send, end)`. */
dtc_status dtc_simulated_link_send(void* end, const void* message, size_t size, const dtc_address* address);
dtc_status dtc_simulated_link_receive(void* end, dtc_byte_list* message);

/* Both take null too. The end leaves, and no command may use it any longer. */
void dtc_destroy_simulated_link_end(dtc_simulated_link_end* end);
void dtc_destroy_simulated_link(dtc_simulated_link* link);

#ifdef __cplusplus
}
#endif

#endif
