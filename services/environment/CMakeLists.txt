dtc_find(erfa missing erfa)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

dtc_library(environment
  SOURCES database.cpp weather.cpp
  PUBLIC dtc::ground
  PRIVATE ${erfa})
