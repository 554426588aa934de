/* A core's life, its frames and its snapshots. Part of dtc.h. */
#ifndef DTC_CORE_H
#define DTC_CORE_H

#include <dtc/geometry.h>
#include <dtc/settings.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread at a time drives a core. The calls marked "any thread" may run beside that one. */
typedef struct dtc_core dtc_core;

/* A core in this process. Until it gets a supply command, its ground is level at height zero. */
dtc_status dtc_create(const dtc_settings* settings, dtc_core** core);

enum {
  DTC_BLOCKING, /* An update waits for the server, and gives the forces that a local core would. */
  DTC_PIPELINED /* An update never waits: it predicts the forces, and blends in the server's. */
};

/* How to reach a server. See docs/proxy.md. */
typedef struct dtc_connection_settings {
  size_t size;
  const char* address; /* "127.0.0.1:7350" */
  uint32_t mode;       /* DTC_BLOCKING or DTC_PIPELINED */
  uint32_t reserved;
  double deadline;                  /* s to wait for the server, 2 by default. */
  const char* token;                /* May be null. */
  const char* trusted_certificates; /* PEM text. If it is given, TLS is used. May be null. */
  double blend_time;                /* s over which a correction is blended in, 0.05 by default. */
  dtc_box2 region;                  /* As for dtc_set_interest, from the start. Everywhere by default. */
} dtc_connection_settings;

dtc_status dtc_default_connection_settings(dtc_connection_settings* connection, size_t size);

/* A core on a server, which takes the same calls as a local one. This is in the proxy's library. */
dtc_status dtc_connect(const dtc_settings* settings, const dtc_connection_settings* connection,
                       dtc_core** core);

/* Takes null too. No other call on the core may be running, so no command may do this. */
void dtc_destroy(dtc_core* core);

/* Runs one frame, `step` seconds long. An error stops only its own part, and the first is returned. */
dtc_status dtc_update(dtc_core* core, double step);

enum { DTC_SEVERITY_NOTE, DTC_SEVERITY_WARNING, DTC_SEVERITY_ERROR };

/* Hears of every error in a frame. */
typedef dtc_status (*dtc_log_fn)(void* context, uint32_t severity, const char* message);
dtc_status dtc_set_log(dtc_core* core, dtc_log_fn command, void* context);

/* Calls `task(tasks, i)` once for each i below `count`, on any threads, and returns when all have ended. */
typedef dtc_status (*dtc_task_fn)(void* tasks, size_t index);
typedef dtc_status (*dtc_run_tasks_fn)(void* context, dtc_task_fn task, void* tasks, size_t count);
dtc_status dtc_set_run_tasks(dtc_core* core, dtc_run_tasks_fn command, void* context);

/* Counts as of the last update. */
typedef struct dtc_statistics {
  size_t size;
  uint64_t tiles;        /* In memory, unpacked. */
  uint64_t pending_work; /* Above zero until explosions, earthworks and slumping are finished. */
  uint64_t posts_sent, bytes_sent, messages_sent, messages_received, messages_refused;
  uint64_t unsent_tiles, unsaved_tiles, packed_tiles, spilled_tiles;
  uint64_t ground_bytes;    /* Memory that tiles take, packed or not. */
  uint64_t reports_refused; /* Posts for which an authority did less than a client said. */
  uint64_t writer;          /* This core's number among its peers. */
  uint64_t epoch;           /* Rises with each reset of the exercise. */
  uint64_t exchanges;       /* Of a remote core: round trips to its server. */
  uint64_t unconfirmed;     /* Of a remote core: predicted frames that its server has yet to answer. */
} dtc_statistics;

/* Any thread. */
dtc_status dtc_get_statistics(const dtc_core* core, dtc_statistics* statistics, size_t size);

/* ---- Snapshots of the ground, its features, the modifiers and the unfinished work ---- */

typedef struct dtc_snapshot_id {
  uint32_t index, generation;
} dtc_snapshot_id;

dtc_status dtc_take_snapshot(dtc_core* core, dtc_snapshot_id* id);
/* The snapshot stays. Views and peers see this as a change like any other. */
dtc_status dtc_restore_snapshot(dtc_core* core, dtc_snapshot_id id);
dtc_status dtc_remove_snapshot(dtc_core* core, dtc_snapshot_id id);

#ifdef __cplusplus
}
#endif

#endif
