# The public headers of every service, for code that must not link one.
add_library(dtc_types INTERFACE)
add_library(dtc::types ALIAS dtc_types)

foreach(service base ground modification visualization distribution snow)
  add_subdirectory(${service})
  target_include_directories(dtc_types INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${service}/include>)
endforeach()

# A host makes these itself, so the facade does not show their types.
add_subdirectory(environment)
add_subdirectory(mobility)
add_subdirectory(sea)
