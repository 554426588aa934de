dtc_test(udp SOURCES exercise_test.cpp link_test.cpp LIBRARIES dtc::udp dtc::dtc)
