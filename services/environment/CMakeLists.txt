dtc_find(erfa missing erfa)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

dtc_library(environment
  SOURCES database.cpp weather.cpp
    cloud_layers.cpp daylight.cpp ephemeris.cpp sky.cpp utc.cpp
  PUBLIC dtc::ground
  PRIVATE ${erfa})
