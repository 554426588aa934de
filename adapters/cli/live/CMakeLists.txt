target_sources(dtcsim PRIVATE
  checkpoints.cpp control.cpp controller.cpp dis_transport.cpp joined_network.cpp options.cpp roll.cpp
  stop_signals.cpp transport.cpp)
target_link_libraries(dtcsim PRIVATE dtc::udp dtc::sqlite)
set_property(SOURCE options.cpp TARGET_DIRECTORY dtcsim PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
if(TARGET dtc::nats)
  target_sources(dtcsim PRIVATE nats_transport.cpp)
  target_link_libraries(dtcsim PRIVATE dtc::nats)
  set_property(SOURCE transport.cpp TARGET_DIRECTORY dtcsim PROPERTY COMPILE_DEFINITIONS DTC_WITH_NATS)
endif()
