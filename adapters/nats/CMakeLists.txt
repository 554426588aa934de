dtc_library(nats
  SOURCES bucket.cpp connection.cpp layout.cpp link.cpp loader.cpp messenger.cpp saver.cpp watch.cpp
  PUBLIC dtc::facade
  PRIVATE PkgConfig::dtc_nats Threads::Threads)
