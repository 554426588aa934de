dtc_library(message_target SOURCES message_target.cpp PUBLIC dtc::dtc PRIVATE dtc::proto Boost::headers)

dtc_test(fuzz SOURCES message_test.cpp LIBRARIES dtc::message_target)

if(DTC_BUILD_FUZZERS)
  add_executable(message_fuzz message_fuzz.cpp)
  dtc_configure(message_fuzz)
  target_link_libraries(message_fuzz PRIVATE dtc::message_target)
  target_link_options(message_fuzz PRIVATE -fsanitize=fuzzer)

  add_executable(snow_rules_fuzz snow_rules_fuzz.cpp)
  dtc_configure(snow_rules_fuzz)
  target_link_libraries(snow_rules_fuzz PRIVATE dtc::snow)
  target_link_options(snow_rules_fuzz PRIVATE -fsanitize=fuzzer)

  add_executable(metar_fuzz metar_fuzz.cpp)
  dtc_configure(metar_fuzz)
  target_link_libraries(metar_fuzz PRIVATE dtc::environment)
  target_link_options(metar_fuzz PRIVATE -fsanitize=fuzzer)

  # The readers need no outside library, so the adapter need not be built.
  set(dis ${PROJECT_SOURCE_DIR}/adapters/dis)
  add_executable(dis_fuzz dis_fuzz.cpp dis_target.cpp
    ${dis}/capture.cpp ${dis}/dead_reckoning.cpp ${dis}/packet_file.cpp ${dis}/pdu.cpp ${dis}/unwrapper.cpp
    ${dis}/grid_reader.cpp ${dis}/process.cpp)
  dtc_configure(dis_fuzz)
  target_include_directories(dis_fuzz PRIVATE ${dis}/include)
  target_link_libraries(dis_fuzz PRIVATE dtc::types dtc::base)
  target_link_options(dis_fuzz PRIVATE -fsanitize=fuzzer)
endif()
