find_program(TSHARK_PROGRAM tshark REQUIRED)
dtc_library(test_dis_hosts SOURCES exercise.cpp recordings.cpp PUBLIC dtc::dis dtc::dtc dtc::test_main)
target_compile_options(dtc_test_dis_hosts PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(dtc_test_dis_hosts PRIVATE TSHARK_PROGRAM="${TSHARK_PROGRAM}")

dtc_test(dis
  SOURCES
    capture_test.cpp election_test.cpp gateway_test.cpp motion_test.cpp pdu_test.cpp socket_test.cpp
    ../../fuzz/dis_target.cpp
  LIBRARIES dtc::test_dis_hosts)
