target_sources(dtcsim PRIVATE
  bin.cpp blade.cpp csv.cpp fit.cpp fit_plate.cpp fit_shear.cpp fit_wheel.cpp fitted_curves.cpp least_squares.cpp
  measurements.cpp plate.cpp plot.cpp results.cpp units.cpp wheel.cpp wheel_report.cpp wheel_run.cpp)
target_link_libraries(dtcsim PRIVATE Boost::headers Eigen3::Eigen)
