/* For a host's own reader of outside weather. See docs/weather-feeds.md.
 * The conventions are those of environment.h. Any thread may make these calls.
 */
#ifndef DTC_WEATHER_FEED_H
#define DTC_WEATHER_FEED_H

#include <dtc/environment.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Per cent over water, from degrees Celsius. */
double dtc_humidity_from_dew_point(double temperature, double dew_point);
/* The `meteorological_range` of air in which an observer sees so many metres, while rain and snow fall at
 * these rates. */
double dtc_range_from_visibility(double visibility, double rain, double snowfall);
/* Moves a finite value to the nearest that a DTC_DATUM_ can have. */
dtc_status dtc_within_range(uint32_t datum, double* value);

typedef dtc_status (*dtc_weather_messages_fn)(void* context, const dtc_weather_message* messages,
                                              size_t count);

/* Lends `take` a gridded message of any area, in parts that dtc_send_weather takes. */
dtc_status dtc_weather_in_parts(const dtc_weather_message* grid, dtc_weather_messages_fn take, void* context,
                                size_t message_size);

#ifdef __cplusplus
}
#endif

#endif
