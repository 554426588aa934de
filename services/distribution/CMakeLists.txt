dtc_library(distribution
  SOURCES codec.cpp distribution.cpp stamps.cpp
  PUBLIC dtc::ground
  PRIVATE dtc::proto Boost::headers)
