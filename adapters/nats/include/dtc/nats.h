/* Carries a core's messages over NATS, and keeps its ground in JetStream. See docs/nats.md; dtc/nats/link.hpp
 * says more of each call and field.
 *
 * The conventions are those of dtc.h. The thread that drives the core makes all calls, and none from a
 * command. Once the core is destroyed, calls that need it fail with DTC_STALE_ID.
 */
#ifndef DTC_NATS_H
#define DTC_NATS_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_nats_link dtc_nats_link;

/* Given to the NATS client as it is. An empty text is none. */
typedef struct dtc_nats_security {
  size_t size;
  const char* user;
  const char* password;
  const char* token;
  const char* credentials_file; /* A user's JWT and seed. */
  uint32_t tls;                 /* Insists on TLS, as do a "tls://" server and any of the files below. */
  uint32_t reserved;
  const char* ca_file;          /* PEM certificates to trust. */
  const char* certificate_file; /* With the next, for a server that verifies its clients. */
  const char* key_file;
} dtc_nats_security;

typedef struct dtc_nats_link_settings {
  size_t size;
  const char* const* servers; /* Tried in order. By default, one: "nats://127.0.0.1:4222". */
  size_t server_count;
  const char* exercise;         /* Names the subjects and the bucket: 1 to 64 of A-Z, a-z, 0-9, - and _. */
  const dtc_interest* interest; /* Null for everywhere. */
  uint32_t store;               /* Without it the link only carries messages, and needs no JetStream. */
  int32_t replicas;             /* Of a bucket that the link has to create, up to 5. */
  double timeout;               /* s for which opening waits for a cluster to elect its leaders. */
  size_t max_queue;             /* Bytes in each of the queues to send, receive, store and load. */
  size_t loads_per_poll;
  dtc_save_fn also_save; /* A second store, such as dtc_sqlite_save. May be null. */
  void* also_save_context;
  const dtc_nats_security* security; /* May be null. */
} dtc_nats_link_settings;

dtc_status dtc_nats_default_security(dtc_nats_security* security, size_t size);
dtc_status dtc_nats_default_link_settings(dtc_nats_link_settings* settings, size_t size);

/* Connects, opens or creates the bucket, and takes the core's send, receive and save commands.
 * `core_settings` are those that the core was made with. Destroy the core's last link first. */
dtc_status dtc_nats_open(dtc_core* core, const dtc_settings* core_settings,
                         const dtc_nats_link_settings* settings, dtc_nats_link** link);
/* Takes null too. Gives the commands back, and leaves `also_save` as the core's. To store all, sync first. */
void dtc_nats_destroy(dtc_nats_link* link);

/* In place of dtc_set_interest. The region grows to whole zones, and those that are new are loaded. */
dtc_status dtc_nats_set_interest(dtc_nats_link* link, const dtc_interest* interest);
/* Gives the core the next entries from the bucket. Call it before each dtc_update. */
dtc_status dtc_nats_poll(dtc_nats_link* link);
/* Sends and saves all changes, and waits until the bucket holds them and the region is loaded. After
 * `timeout` seconds it fails with DTC_PENDING; the link goes on trying. */
dtc_status dtc_nats_sync(dtc_nats_link* link, double timeout);

typedef struct dtc_nats_progress {
  size_t size;
  uint32_t connected;
  uint32_t loading;         /* The bucket held ground of the region that the core has not yet been given. */
  uint64_t unstored;        /* Entries that the bucket has not yet acknowledged. */
  uint64_t written, loaded; /* Entries that changed the bucket, and that were given to the core. */
  uint64_t dropped;         /* Messages, for want of a server or of room. The peers repair that. */
  char trouble[256];        /* Why the link is trying something again, if it is, cut to fit. */
} dtc_nats_progress;

dtc_status dtc_nats_get_progress(const dtc_nats_link* link, dtc_nats_progress* progress, size_t size);

#ifdef __cplusplus
}
#endif

#endif
