dtc_library(sea
  SOURCES spectrum.cpp trains.cpp
  PUBLIC dtc::base)
