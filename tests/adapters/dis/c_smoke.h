/* A host of dis_environment.h, in C99. */
#ifndef DTC_TESTS_DIS_C_SMOKE_H
#define DTC_TESTS_DIS_C_SMOKE_H

#include <dtc/dis_environment.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The manual's: it adds a round of fog oil, and a temperature in kelvin. */
dtc_status attach_from_c(dtc_dis* gateway, dtc_environment* environment);

#ifdef __cplusplus
}
#endif

#endif
