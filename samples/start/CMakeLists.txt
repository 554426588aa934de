# docs/getting-started.md builds these against an installation. This is for the compiler's warnings and the lint.
add_library(start_drive OBJECT drive.cpp)
dtc_configure(start_drive)
target_link_libraries(start_drive PUBLIC dtc::dtc dtc::gdal)

add_executable(start_vehicle vehicle.cpp)
dtc_configure(start_vehicle)
target_link_libraries(start_vehicle PRIVATE start_drive dtc::sqlite dtc::udp)

if(TARGET dtc::proxy)
  add_executable(start_remote remote.cpp)
  dtc_configure(start_remote)
  target_link_libraries(start_remote PRIVATE start_drive dtc::proxy)
endif()

dtc_c_sample(start_ig SOURCES ig.c LIBRARIES dtc::dtc dtc::udp)
