dtc_library(nats
  SOURCES bucket.cpp c_api.cpp connection.cpp layout.cpp link.cpp loader.cpp messenger.cpp saver.cpp watch.cpp
  PUBLIC dtc::facade dtc::capi
  PRIVATE PkgConfig::dtc_nats Threads::Threads)
