/* A gateway that joins a core to a DIS exercise (IEEE 1278.1, versions 6 and 7). See docs/dis.md; the headers
 * in dtc/dis say more of each call and field, under the same names.
 *
 * The conventions are those of dtc.h. The thread that drives the core makes these calls.
 */
#ifndef DTC_DIS_H
#define DTC_DIS_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rows that extend the standard tables ----
 *
 * `types` holds one or more patterns with spaces between them, as in "1.1.*.6 1.1.225.7". The pattern that
 * names the most fields wins, and the last of equals.
 */

typedef struct dtc_dis_gear {
  size_t size;
  const char* name;
  const char* types;
  double mass;            /* kg. At zero, it leaves no ruts and rams nothing. */
  const dtc_wheel* wheel; /* Give this, */
  const dtc_track* track; /* or this, and leave the other null. */
  const double* axles; /* m ahead of the entity's origin; for tracks, of their middle. One at 0 by default. */
  size_t axle_count;
  double gauge;  /* m between the middles of the two sides. At zero, an axle has one wheel. */
  dtc_vec3 hull; /* m: length, width and height. A zero follows from the rest. */
} dtc_dis_gear;

typedef struct dtc_dis_munition {
  size_t size;
  const char* name;
  const char* types;
  double tnt;            /* kg. At zero, it does nothing. */
  double height;         /* m above the ground at which it bursts on impact; negative if it buries itself. */
  double delayed_height; /* The same with a delayed contact fuse. NaN, the default, stands for `height`. */
} dtc_dis_munition;

dtc_status dtc_dis_default_gear(dtc_dis_gear* gear, size_t size);
dtc_status dtc_dis_default_munition(dtc_dis_munition* munition, size_t size);

/* ---- Settings ---- */

/* Whether this gateway's core computes the ruts, craters and ditches of outside simulators. */
enum { DTC_DIS_ELECTED, DTC_DIS_ALWAYS, DTC_DIS_NEVER };

/* What a Start/Resume or a Stop/Freeze has done. All but the first leave the gateway frozen. */
enum { DTC_DIS_STARTED, DTC_DIS_FROZEN, DTC_DIS_ENDED, DTC_DIS_RESET };

/* Hears of each, within dtc_dis_update, when it takes effect. It may not destroy the gateway. */
typedef dtc_status (*dtc_dis_run_fn)(void* context, uint32_t run);

typedef struct dtc_dis_settings {
  size_t size;
  dtc_vec2 lonlat;            /* Of the origin, in degrees (WGS 84). Give this, which is NaN by default, */
  const char* crs;            /* or a projected system, such as "EPSG:32632", */
  dtc_vec2 origin;            /* and the origin in it. */
  const char* vertical_datum; /* Such as "EPSG:5773". Empty for the ellipsoid. */
  double zero_height;         /* m above that datum, of the terrain's height of zero. */
  uint32_t exercise;
  uint32_t version;           /* Of what it sends: 6 or 7. It reads both. */
  uint32_t site, application; /* The host's own. No gateway acts on what comes from there. */
  uint32_t duty;              /* DTC_DIS_ELECTED by default. */
  uint32_t carry_ground;      /* Data PDUs are the core's transport, in place of dtc_set_send. */
  uint32_t datum_id;          /* Of our Data PDUs. */
  uint32_t ground_clamp;      /* Land entities follow our ground, whatever height they report. */
  uint32_t reset_on_stop;     /* A stop for reset takes the exercise back to undisturbed ground. */
  uint32_t reserved;
  double clearance;      /* m by which another simulator's heights may differ from ours. */
  dtc_box2 region;       /* m east and north. What happens outside is left alone. */
  double smoothing;      /* s over which an entity's place is corrected. */
  double entity_timeout; /* s */
  size_t max_entities;
  double heartbeat;         /* s between a gateway's notes. */
  dtc_axes axes;            /* As in the core's settings. */
  const dtc_dis_gear* gear; /* These rows come after the standard ones. */
  size_t gear_count;
  const dtc_dis_munition* munitions;
  size_t munition_count;
  dtc_clock_fn clock; /* s since 1970, for a Start or a Stop that names its moment. May be null. */
  void* clock_context;
  dtc_dis_run_fn run_changed; /* May be null. */
  void* run_changed_context;
} dtc_dis_settings;

/* An address is "IPV4:PORT", or "PORT" alone for 127.0.0.1. */
typedef struct dtc_dis_socket {
  size_t size;
  const char* listen; /* Our own address, a multicast group, or a network's broadcast address. */
  const char* const*
      send_to; /* Each gets every datagram. Without any, a group or a broadcast address does. */
  size_t send_to_count;
  const char* interface_address; /* For multicast: this machine's address on the network. */
  uint32_t ttl;                  /* For multicast: 0 stays on this machine, 1 on its network. */
  uint32_t broadcast;            /* Allows sending to a broadcast address, and shares the port. */
} dtc_dis_socket;

dtc_status dtc_dis_default_settings(dtc_dis_settings* settings, size_t size);
dtc_status dtc_dis_default_socket(dtc_dis_socket* socket, size_t size);

/* ---- The gateway, on any core. Once that is destroyed, updates fail with DTC_STALE_ID ---- */

typedef struct dtc_dis dtc_dis;

/* For a host with a DIS socket of its own: it hears what dtc_dis_feed gives it, and hands its datagrams to
 * `send`. If that is null it only listens, and computes unless its duty is DTC_DIS_NEVER. */
dtc_status dtc_dis_create(dtc_core* core, const dtc_dis_settings* settings, dtc_send_fn send, void* context,
                          dtc_dis** gateway);
/* With a UDP socket of its own. */
dtc_status dtc_dis_open_socket(dtc_core* core, const dtc_dis_settings* settings, const dtc_dis_socket* socket,
                               dtc_dis** gateway);
/* Replays a pcap or pcapng file by the sum of the steps: its datagrams to `port`, or all if that is zero. */
dtc_status dtc_dis_open_capture(dtc_core* core, const dtc_dis_settings* settings, const char* path,
                                uint32_t port, dtc_dis** gateway);
/* Takes null too. Removes its modifiers and tells the other gateways. If it sent the core's messages, the
 * core is left without a send command. */
void dtc_dis_destroy(dtc_dis* gateway);

/* Keeps a datagram for the next update. Up to 16 MiB may wait. */
dtc_status dtc_dis_feed(dtc_dis* gateway, const void* datagram, size_t size);
/* Call it before each dtc_update, with the same step, and while frozen too. A bad PDU is counted, and is no
 * error. */
dtc_status dtc_dis_update(dtc_dis* gateway, double step);
/* Hands the computing over for good. Go on updating until it no longer `computes`. */
dtc_status dtc_dis_resign(dtc_dis* gateway);

/* ---- What it knows ---- */

typedef struct dtc_dis_state {
  size_t size;
  const char* address; /* Where its socket listens, or else empty. It lasts as long as the gateway. */
  uint32_t computes;   /* For the exercise. */
  uint32_t frozen;
  uint32_t ended; /* Its capture has been replayed. */
  uint32_t reserved;
} dtc_dis_state;

/* Since the gateway was made. Each PDU counts in one of `read` to `bad_values`. */
typedef struct dtc_dis_counts {
  size_t size;
  uint64_t datagrams, bundles;
  uint64_t read, other_versions, other_exercises, unknown_pdus, wrong_lengths, bad_values;
  uint64_t unknown_records;
  uint64_t entities, timed_out, without_gear, stale_states;
  uint64_t craters, ditches, blasts; /* That this core computed. */
  uint64_t repeats, harmless, unknown_munitions, elsewhere, refused;
  uint64_t messages;       /* Handed to the core. */
  uint64_t unsent;         /* Datagrams that its socket could not send. */
  uint64_t effects, grids; /* Handed to the environment. */
  uint64_t unknown_processes;
} dtc_dis_counts;

typedef struct dtc_dis_entity {
  size_t size;
  uint32_t site, application, number;
  uint32_t force;
  uint32_t type[7]; /* Kind, domain, country, category, subcategory, specific and extra. */
  uint32_t reserved;
  const char* marking;
  const char* gear;  /* Its row in the table, or else empty. */
  dtc_vec3 hull;     /* m: that row's length, width and height, or else zero. */
  dtc_vec3 position; /* Smoothed, and in the core's axes. */
  dtc_quaternion orientation;
  const dtc_modifier_id* modifiers; /* Axle by axle, left before right; none unless this core computes it. */
  size_t modifier_count;
} dtc_dis_entity;

typedef dtc_status (*dtc_dis_entity_fn)(void* context, const dtc_dis_entity* entity);

dtc_status dtc_dis_get_state(const dtc_dis* gateway, dtc_dis_state* state, size_t size);
dtc_status dtc_dis_get_counts(const dtc_dis* gateway, dtc_dis_counts* counts, size_t size);
/* Calls `take` for each entity in the region, as of the last update, until it fails. */
dtc_status dtc_dis_entities(const dtc_dis* gateway, dtc_dis_entity_fn take, void* context);

#ifdef __cplusplus
}
#endif

#endif
