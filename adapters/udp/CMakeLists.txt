dtc_library(udp
  SOURCES c_api.cpp channel.cpp endpoints.cpp key.cpp link.cpp multicast.cpp unicast.cpp
  PUBLIC dtc::facade dtc::capi
  PRIVATE dtc::base Boost::headers PkgConfig::dtc_sodium Threads::Threads)
