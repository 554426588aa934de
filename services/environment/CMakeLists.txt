dtc_find(erfa missing erfa)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

dtc_library(environment
  SOURCES database.cpp weather.cpp
    airlight.cpp cloud_field.cpp cloud_layers.cpp clouds.cpp daylight.cpp ephemeris.cpp fractal.cpp haze.cpp
    sky.cpp sky_models.cpp utc.cpp
  PUBLIC dtc::ground
  PRIVATE ${erfa})
