dtc_library(bullet
  SOURCES body.cpp coupler.cpp footing.cpp height_field.cpp implicit_step.cpp part.cpp
  PUBLIC dtc::facade PkgConfig::dtc_bullet
  PRIVATE Eigen3::Eigen)
