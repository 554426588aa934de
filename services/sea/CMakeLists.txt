dtc_find(highway missing highway)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

dtc_library(sea
  SOURCES bed_chart.cpp fan.cpp radiance.cpp spectrum.cpp trains.cpp wave_book.cpp
    buoy.cpp
  PUBLIC dtc::base
  PRIVATE dtc::proto Eigen3::Eigen)

target_sources(dtc_sea PRIVATE ice_map.cpp instructions.cpp moving_waves.cpp shallows_border.cpp shallows_sweep.cpp shoal.cpp
  soundings.cpp surface.cpp train_sum.cpp)
target_link_libraries(dtc_sea PRIVATE ${highway})

target_sources(dtc_sea PRIVATE hull.cpp hull_shapes.cpp ripples.cpp stirring_book.cpp wake.cpp)
