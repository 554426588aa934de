dtc_library(dis
  SOURCES
    c/calls.cpp c/settings.cpp capture.cpp carrier.cpp dead_reckoning.cpp docket.cpp election.cpp events.cpp fleet.cpp
    gateway.cpp geodesy.cpp notes.cpp packet_file.cpp pdu.cpp run_control.cpp socket.cpp station.cpp tables.cpp
    unwrapper.cpp
    environment_link.cpp graticule.cpp grid_reader.cpp heard_effects.cpp heard_weather.cpp process.cpp told_effects.cpp
    told_weather.cpp c/environment.cpp
  PUBLIC dtc::facade dtc::capi dtc::environment
  PRIVATE dtc::base Boost::headers PROJ::proj Threads::Threads)
