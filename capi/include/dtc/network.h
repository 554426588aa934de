/* Messages between cores. See docs/messages.md. Part of dtc.h. */
#ifndef DTC_NETWORK_H
#define DTC_NETWORK_H

#include <dtc/core.h>
#include <dtc/lists.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DTC_MAX_MESSAGE_SIZE = 65000 };

/* Who needs a message. A transport may ignore this, and give every message to all. */
typedef struct dtc_address {
  size_t size;
  uint64_t to;       /* The writer of the one peer that does, or else zero. */
  dtc_index zone;    /* Where its posts lie, */
  uint32_t has_zone; /* if it has any and `zone_cells` is set. */
  uint32_t reserved;
} dtc_address;

/* Carries one message to the peers. It may be lost, late, or arrive twice. */
typedef dtc_status (*dtc_send_fn)(void* context, const void* message, size_t size,
                                  const dtc_address* address);
dtc_status dtc_set_send(dtc_core* core, dtc_send_fn command, void* context);

/* Appends one message that has arrived, or nothing. It is called until it appends nothing. */
typedef dtc_status (*dtc_receive_fn)(void* context, dtc_byte_list* message);
dtc_status dtc_set_receive(dtc_core* core, dtc_receive_fn command, void* context);

/* Gives the exercise's time in seconds, from zero up, which orders the writes of different peers. */
typedef dtc_status (*dtc_clock_fn)(void* context, double* time);
dtc_status dtc_set_clock(dtc_core* core, dtc_clock_fn command, void* context);

/* What a client says that it has done to a post. */
typedef struct dtc_rut_report {
  size_t size;
  uint64_t writer;
  dtc_index post;
  double press; /* m by which the authority will compact it. The command may lower this. */
} dtc_rut_report;

/* Lets an authority's host check its clients' reports, after the core's own checks. */
typedef dtc_status (*dtc_check_reports_fn)(void* context, dtc_rut_report* reports, size_t count);
dtc_status dtc_set_check_reports(dtc_core* core, dtc_check_reports_fn command, void* context,
                                 size_t report_size);

/* The ground that a core wants to hear of. */
typedef struct dtc_interest {
  size_t size;
  dtc_box2 region;
  dtc_box2 nearby; /* Outside this, it is content with `distant_interval`. */
} dtc_interest;

enum {
  DTC_AGREEMENT_UNKNOWN,
  DTC_AGREEMENT_DIFFERS,
  DTC_AGREEMENT_BEHIND,
  DTC_AGREEMENT_AGREED,
  DTC_AGREEMENT_REFUSED
};

/* Another core that was heard in the last minute of simulated time. */
typedef struct dtc_peer {
  size_t size;
  uint64_t writer;
  const char* name; /* As it gave it: any bytes, and then a zero. */
  size_t name_length;
  uint32_t role;       /* DTC_ROLE_ */
  uint32_t agreement;  /* DTC_AGREEMENT_ */
  const char* refusal; /* Why its messages are refused. */
  double silence;      /* s since it was last heard. */
  double lag;          /* s: half of a round trip. NaN until one has been made, as is the next. */
  double clock_offset; /* s by which its clock is ahead of ours. */
  uint64_t messages_lost;
} dtc_peer;

typedef dtc_status (*dtc_peer_fn)(void* context, const dtc_peer* peer);

/* Checks a peer's message, and keeps it for the next update to merge. Any thread. */
dtc_status dtc_receive(dtc_core* core, const void* message, size_t size);
/* Sends the local changes now, without waiting for the send interval. */
dtc_status dtc_flush(dtc_core* core);
dtc_status dtc_default_interest(dtc_interest* interest, size_t size);
dtc_status dtc_set_interest(dtc_core* core, const dtc_interest* interest);
/* Calls `take` for each peer, as of the last send, until it fails. Any thread. */
dtc_status dtc_peers(const dtc_core* core, dtc_peer_fn take, void* context);
/* Takes the whole exercise back to what was supplied, on every core, and drops unfinished digging. */
dtc_status dtc_reset(dtc_core* core);
/* Takes the posts in an area back to undisturbed, as a change like any other. */
dtc_status dtc_reset_area(dtc_core* core, dtc_box2 area);

#ifdef __cplusplus
}
#endif

#endif
