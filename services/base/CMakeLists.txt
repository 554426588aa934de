dtc_library(base
  SOURCES box_index.cpp command.cpp geometry.cpp text.cpp
  PUBLIC Threads::Threads
  PRIVATE Eigen3::Eigen)
