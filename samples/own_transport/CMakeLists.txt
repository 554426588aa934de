add_executable(own_transport federate.cpp main.cpp rti.cpp)
dtc_configure(own_transport)
target_link_libraries(own_transport PRIVATE dtc::dtc Threads::Threads)
