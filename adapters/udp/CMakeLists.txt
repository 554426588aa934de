dtc_library(udp
  SOURCES channel.cpp endpoints.cpp key.cpp link.cpp multicast.cpp unicast.cpp
  PUBLIC dtc::facade
  PRIVATE dtc::base Boost::headers PkgConfig::dtc_sodium Threads::Threads)
