dtc_find(erfa missing erfa)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

# Every core reads this one record, with or without an environment.
dtc_library(condition_map SOURCES condition_map.cpp PUBLIC dtc::ground PRIVATE dtc::proto)

dtc_library(environment
  SOURCES database.cpp weather.cpp
    airlight.cpp cloud_field.cpp cloud_layers.cpp clouds.cpp daylight.cpp ephemeris.cpp fractal.cpp haze.cpp
    sky.cpp sky_models.cpp utc.cpp
    metar_groups.cpp metar_text.cpp metar_weather.cpp weather_feed.cpp
  PUBLIC dtc::ground
  PRIVATE dtc::condition_map dtc::proto ${erfa})
