dtc_library(message_target SOURCES message_target.cpp PUBLIC dtc::dtc PRIVATE dtc::proto Boost::headers)

dtc_test(fuzz SOURCES message_test.cpp LIBRARIES dtc::message_target)

if(DTC_BUILD_FUZZERS)
  add_executable(message_fuzz message_fuzz.cpp)
  dtc_configure(message_fuzz)
  target_link_libraries(message_fuzz PRIVATE dtc::message_target)
  target_link_options(message_fuzz PRIVATE -fsanitize=fuzzer)
endif()
