# Debian puts it in /usr/sbin, which is not on every user's path. The tests start their own, on free ports.
find_program(NATS_SERVER nats-server PATHS /usr/sbin)
find_program(OPENSSL_PROGRAM openssl)
if(NOT NATS_SERVER OR NOT OPENSSL_PROGRAM)
  message(WARNING "nats-server or openssl is missing, so the NATS adapter is not tested")
  return()
endif()

dtc_library(test_nats_hosts SOURCES node.cpp server.cpp PUBLIC dtc::nats dtc::dtc dtc::test_main PkgConfig::dtc_nats)
target_compile_options(dtc_test_nats_hosts PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(dtc_test_nats_hosts PRIVATE NATS_SERVER="${NATS_SERVER}")

add_executable(nats_peer peer.cpp)
dtc_configure(nats_peer)
target_link_libraries(nats_peer PRIVATE dtc::test_nats_hosts)

dtc_test(nats SOURCES errors_test.cpp link_test.cpp outage_test.cpp LIBRARIES dtc::test_nats_hosts)
target_compile_definitions(test_nats PRIVATE OPENSSL_PROGRAM="${OPENSSL_PROGRAM}")
if(TARGET dtc::sqlite)
  target_sources(test_nats PRIVATE second_store_test.cpp)
  target_link_libraries(test_nats PRIVATE dtc::sqlite)
endif()

dtc_c_adapter_test(nats SOURCES c_test.cpp LIBRARIES dtc::test_nats_hosts)

# Apart, so that other tests run while its cluster holds an election.
dtc_test(nats_processes SOURCES processes_test.cpp LIBRARIES dtc::test_nats_hosts)
target_compile_definitions(test_nats_processes PRIVATE NATS_PEER="$<TARGET_FILE:nats_peer>")
add_dependencies(test_nats_processes nats_peer)
if(TARGET nats_sample)
  target_compile_definitions(test_nats_processes PRIVATE NATS_SAMPLE="$<TARGET_FILE:nats_sample>")
  add_dependencies(test_nats_processes nats_sample)
endif()

add_executable(nats_bench bench.cpp)
dtc_configure(nats_bench)
target_link_libraries(nats_bench PRIVATE dtc::test_nats_hosts)
