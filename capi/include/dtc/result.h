/* Statuses, and the causes of errors. Part of dtc.h. */
#ifndef DTC_RESULT_H
#define DTC_RESULT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t dtc_status;
enum {
  DTC_OK = 0,
  DTC_INVALID_ARGUMENT = 1, /* A pointer, size, value or setting makes no sense. */
  DTC_STALE_ID = 2,         /* The thing was removed, or never existed. */
  DTC_LIMIT_EXCEEDED = 3,   /* Input is past a stated limit. */
  DTC_COMMAND_FAILED = 4,   /* A command failed, or gave an answer that makes no sense. */
  DTC_PENDING = 5,          /* Not known yet. A supply command returns this to be asked again later. */
  DTC_NO_GROUND = 6,        /* The place is a void, or outside the terrain. */
  DTC_BAD_MESSAGE = 7,      /* A message is damaged. */
  DTC_FOREIGN_MESSAGE = 8,  /* A message is sound, but of another exercise, terrain or version. */
  DTC_BAD_FILE = 9,         /* A file is missing, damaged, foreign or ambiguous. */
  DTC_BUSY = 10,            /* The same call is already running. */
  DTC_INTERNAL = 11,        /* Memory ran out, or the core is at fault. */
  DTC_UNREACHABLE = 12      /* A server did not answer in time, or refused us. */
};

/* Why this thread's last failing call failed. Never null; the thread's next failure overwrites it. */
const char* dtc_last_error(void);

/* For a command to fail in its own words: `return dtc_fail(DTC_BAD_FILE, "tile 7 is missing");` */
dtc_status dtc_fail(dtc_status status, const char* message);

#ifdef __cplusplus
}
#endif

#endif
