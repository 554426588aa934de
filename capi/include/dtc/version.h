/* The version of the headers, and the library's. Part of dtc.h. */
#ifndef DTC_VERSION_H
#define DTC_VERSION_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DTC_VERSION_MAJOR 1
#define DTC_VERSION_MINOR 0
#define DTC_VERSION_PATCH 0

typedef struct dtc_version {
  uint32_t major, minor, patch;
} dtc_version;

/* Of the library, which may be newer or older than this header. */
dtc_version dtc_get_version(void);

#ifdef __cplusplus
}
#endif

#endif
