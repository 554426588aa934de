dtc_find(erfa missing erfa)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

# Every core reads this one record, with or without an environment.
dtc_library(condition_map SOURCES condition_map.cpp PUBLIC dtc::ground PRIVATE dtc::proto)

dtc_library(environment
  SOURCES agent.cpp almanac.cpp codec.cpp database.cpp effect_book.cpp environment.cpp frustum.cpp manager.cpp
    model_list.cpp outdoors.cpp puffs.cpp queries.cpp state.cpp veil.cpp weather.cpp weather_models.cpp
    dispersion.cpp dust.cpp flares.cpp ground_weather.cpp obscurants.cpp plume.cpp sources.cpp topsoil.cpp
    rain_gauge.cpp vehicle_dust.cpp
    airlight.cpp cloud_field.cpp cloud_layers.cpp clouds.cpp daylight.cpp ephemeris.cpp fractal.cpp haze.cpp
    shadows.cpp sky.cpp sky_models.cpp thermal.cpp utc.cpp
    metar_groups.cpp metar_text.cpp metar_weather.cpp weather_feed.cpp
  PUBLIC dtc::ground
  PRIVATE dtc::condition_map dtc::proto Eigen3::Eigen ${erfa})
