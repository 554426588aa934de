dtc_find(highway missing highway)
if(missing)
  message(FATAL_ERROR "DTC cannot be built: ${missing}")
endif()

dtc_library(sea
  SOURCES bed_chart.cpp buoy.cpp fan.cpp hull.cpp hull_shapes.cpp ice_map.cpp instructions.cpp moving_waves.cpp
    luminance.cpp ripples.cpp shallows_border.cpp shallows_sweep.cpp shoal.cpp shoreline.cpp soundings.cpp spectrum.cpp
    stirring_book.cpp surface.cpp train_sum.cpp trains.cpp wake.cpp wave_book.cpp
  PUBLIC dtc::base
  PRIVATE dtc::proto Eigen3::Eigen ${highway})
