dtc_library(base
  SOURCES box_index.cpp command.cpp geometry.cpp numerals.cpp plain_text.cpp text.cpp whole_file.cpp
  PUBLIC Threads::Threads
  PRIVATE Boost::headers Eigen3::Eigen)
