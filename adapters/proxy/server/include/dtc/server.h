/* Runs the cores of remote hosts in a program of your own. See docs/proxy.md; dtc/proxy/server.hpp says more
 * of each call and field. The conventions are those of dtc.h.
 */
#ifndef DTC_SERVER_H
#define DTC_SERVER_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_server dtc_server;

/* Is lent the core that holds the server's ground, made from the first host's settings, to resume it and to
 * give it a store. A failure refuses that host. */
typedef dtc_status (*dtc_server_open_ground_fn)(void* context, const dtc_settings* settings, dtc_core* core);
/* Returns once all that the ground has saved is durable. It runs for a host's dtc_save, and at the end. */
typedef dtc_status (*dtc_server_commit_fn)(void* context, const dtc_settings* settings);

/* The three commands may be null. They run on the server's threads. */
typedef struct dtc_server_settings {
  size_t size;
  const char* address; /* Port 0 takes a free one. Any address but loopback needs a token and TLS. */
  const char* token;
  const char* certificate; /* PEM text, with its chain. Unless it is empty, TLS is used. */
  const char* private_key; /* PEM text */
  size_t max_hosts;
  double max_message_rate, max_byte_rate; /* A stream that sends more in a second is made to wait. */
  size_t memory_limit; /* Bytes of tiles, beyond which the server's own are left to the store. */
  dtc_server_open_ground_fn open_ground;
  void* open_ground_context;
  dtc_server_commit_fn commit;
  void* commit_context;
  dtc_log_fn log; /* Hears of hosts that come and go, and of the server's errors. */
  void* log_context;
} dtc_server_settings;

dtc_status dtc_server_default_settings(dtc_server_settings* settings, size_t size);
dtc_status dtc_server_start(const dtc_server_settings* settings, dtc_server** server);
/* With the port that it took. The text lasts as long as the server. */
dtc_status dtc_server_get_address(const dtc_server* server, const char** address);
/* Drops the hosts, and commits the ground. */
dtc_status dtc_server_stop(dtc_server* server);
/* Stops it too. Takes null. */
void dtc_server_destroy(dtc_server* server);

#ifdef __cplusplus
}
#endif

#endif
