dtc_test(udp SOURCES exercise_test.cpp link_test.cpp LIBRARIES dtc::udp dtc::dtc)
dtc_c_adapter_test(udp SOURCES c_test.cpp)
