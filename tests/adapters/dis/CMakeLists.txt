find_program(TSHARK_PROGRAM tshark REQUIRED)
dtc_library(test_dis_hosts SOURCES exercise.cpp recordings.cpp PUBLIC dtc::dis dtc::dtc dtc::test_main)
target_compile_options(dtc_test_dis_hosts PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(dtc_test_dis_hosts PRIVATE TSHARK_PROGRAM="${TSHARK_PROGRAM}")

dtc_library(test_dis_c_host SOURCES c_host.c PUBLIC dtc::dis)
set_target_properties(dtc_test_dis_c_host PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)

dtc_test(dis
  SOURCES
    c_test.cpp capture_test.cpp carrier_test.cpp election_test.cpp features_test.cpp gateway_test.cpp
    motion_test.cpp pdu_test.cpp socket_test.cpp
  LIBRARIES dtc::test_sample_pdus dtc::test_dis_hosts dtc::test_dis_c_host)
dtc_library(test_dis_c_smoke SOURCES c_smoke.c PUBLIC dtc::dis)
set_target_properties(dtc_test_dis_c_smoke PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
dtc_test(dis_environment SOURCES effects_test.cpp weather_test.cpp
  LIBRARIES dtc::test_dis_hosts dtc::test_dis_c_smoke dtc::core_environment)
set(header ${PROJECT_SOURCE_DIR}/adapters/dis/include/dtc/dis.h)
set_property(SOURCE c_test.cpp PROPERTY COMPILE_DEFINITIONS DIS_HEADER="${header}")
