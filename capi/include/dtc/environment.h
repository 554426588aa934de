/* Weather, light, haze, smoke and clouds, which act on a core's ground. See docs/environment.md.
 * <dtc/environment.hpp> and the headers that it includes say more of each call and field.
 *
 * The conventions are those of dtc.h. Whatever the core's axes, all is in SI units, with x east, y north and
 * z up. A time of day is UTC, in seconds from 1970 without leap seconds. Colours are linear, with the
 * primaries of sRGB.
 */
#ifndef DTC_ENVIRONMENT_H
#define DTC_ENVIRONMENT_H

#include <dtc/core_environment.h>
#include <dtc/effects.h>
#include <dtc/environment_agent.h>
#include <dtc/environment_model.h>
#include <dtc/environment_queries.h>
#include <dtc/metar.h>
#include <dtc/mobility.h>
#include <dtc/phenomenon.h>
#include <dtc/sky.h>
#include <dtc/weather.h>

#endif
