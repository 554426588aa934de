add_executable(nats_sample main.cpp)
dtc_configure(nats_sample)
target_link_libraries(nats_sample PRIVATE dtc::nats dtc::dtc)
