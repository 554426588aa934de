find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

dtc_library(udp
  SOURCES channel.cpp endpoints.cpp key.cpp link.cpp multicast.cpp unicast.cpp
  PUBLIC dtc::facade
  PRIVATE dtc::base Boost::headers PkgConfig::sodium Threads::Threads)
