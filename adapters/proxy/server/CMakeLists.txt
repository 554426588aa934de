dtc_library(server
  SOURCES c_api.cpp commons.cpp forecasts.cpp guest.cpp guest_modifiers.cpp guest_views.cpp lane.cpp lodge.cpp
          server.cpp stand_ins.cpp
  PUBLIC dtc::dtc
  PRIVATE dtc::proxy_wire dtc_server_stubs Threads::Threads)
