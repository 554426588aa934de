#pragma once

#include <dtc/snow.h>
#include <dtc/snow_caps.hpp>

#include "capi/twins.hpp"

namespace dtc::capi {

static_assert(DTC_SNOW_RULES_SIZE == max_snow_rules_size + 1);

DTC_LAST(Posture, prone, DTC_POSTURE_PRONE);
DTC_LAST(Season, spring, DTC_SEASON_SPRING);

DTC_ALIKE(SnowTexel, dtc_snow_texel);

DTC_TWINS(SnowWeather, dtc_snow_weather, duration, temperature, humidity, wind_speed, pressure, shortwave,
          longwave, snowfall, rain);
DTC_TWINS(Winter, dtc_winter, has_rules, season, depth, density, ice, canopy, snowfall, wind_speed, wind_from,
          surface_temperature, always_crawl);
DTC_TWINS(SnowSample, dtc_snow_sample, presence, height, original_height, depth, original_depth, mass,
          density, compaction, ice, ice_load, ice_rise);
DTC_TWINS(SnowLayer, dtc_snow_layer, depth, density, ice, ice_load, ice_rise, water);
DTC_TWINS(SnowContact, dtc_snow_contact, id, at, pressure, width, depth, density);
DTC_TWINS(Spray, dtc_spray, id, at, velocity, mass);
DTC_TWINS(SnowCapSettings, dtc_snow_cap_settings, up, depth, steepest);

}  // namespace dtc::capi
