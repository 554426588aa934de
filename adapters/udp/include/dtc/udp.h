/* Carries a core's messages over UDP. See docs/udp.md; dtc/udp/link.hpp says more of each call and field.
 *
 * The conventions are those of dtc.h. Any thread may make any call but dtc_udp_attach, which is for the one
 * that drives the core. An address is "HOST:PORT", "[IPV6]:PORT", or "PORT" alone for 127.0.0.1.
 */
#ifndef DTC_UDP_H
#define DTC_UDP_H

#include <dtc/dtc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dtc_udp_link dtc_udp_link;

typedef struct dtc_udp_unicast_settings {
  size_t size;
  const char* listen;       /* Our address; port 0 takes a free one, as does an empty text. */
  const char* const* peers; /* Each gets every message. */
  size_t peer_count;
  uint32_t
      serve; /* Whoever sends an authentic datagram becomes a client. Beyond loopback, this needs a key. */
  uint32_t relay; /* A server without peers passes each client's datagrams on to the others. */
  size_t max_clients;
  double client_expiry; /* s of real time without a datagram, after which a client is forgotten. */
} dtc_udp_unicast_settings;

typedef struct dtc_udp_multicast_settings {
  size_t size;
  const char* group; /* IPv4, with a port. */
  const char* interface_address;
  int32_t ttl; /* 0 stays on this machine, 1 on its network; each more passes a router. */
  uint32_t reserved;
} dtc_udp_multicast_settings;

/* The secret that the members of an exercise share. */
typedef struct dtc_udp_key {
  uint8_t bytes[32];
} dtc_udp_key;

dtc_status dtc_udp_default_unicast_settings(dtc_udp_unicast_settings* settings, size_t size);
dtc_status dtc_udp_default_multicast_settings(dtc_udp_multicast_settings* settings, size_t size);
/* Reads a file of 64 hexadecimal digits. */
dtc_status dtc_udp_read_key(const char* path, dtc_udp_key* key);

/* `key` may be null. With one, each datagram carries a tag. It is not encrypted. */
dtc_status dtc_udp_open_unicast(const dtc_udp_unicast_settings* settings, const dtc_udp_key* key,
                                dtc_udp_link** link);
dtc_status dtc_udp_open_multicast(const dtc_udp_multicast_settings* settings, const dtc_udp_key* key,
                                  dtc_udp_link** link);
/* Takes null too. No command may have it as a context any longer. A core that it was attached to keeps the
 * sockets open. */
void dtc_udp_destroy(dtc_udp_link* link);

/* Sets the core's send and receive commands. */
dtc_status dtc_udp_attach(dtc_udp_link* link, dtc_core* core);
/* Those two, with a link as their context, for a host that passes messages on itself. */
dtc_status dtc_udp_send(void* link, const void* message, size_t size, const dtc_address* address);
dtc_status dtc_udp_receive(void* link, dtc_byte_list* message);

typedef struct dtc_udp_counts {
  size_t size;
  uint64_t sent, unsent, received;         /* Datagrams, as are the next three. */
  uint64_t wrong_key, bad_size, strangers; /* Dropped. */
  size_t clients;
  size_t receive_buffer; /* Bytes that the system granted. */
  char last_fault[256];  /* Why a datagram was last unsent, cut to fit. */
} dtc_udp_counts;

/* Where it listens. The text lasts as long as the link. */
dtc_status dtc_udp_get_address(const dtc_udp_link* link, const char** address);
dtc_status dtc_udp_get_counts(const dtc_udp_link* link, dtc_udp_counts* counts, size_t size);

#ifdef __cplusplus
}
#endif

#endif
