dtc_library(test_proxy_hosts SOURCES served.cpp PUBLIC dtc::proxy dtc::test_hosts dtc::test_main)
target_compile_options(dtc_test_proxy_hosts PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(dtc_test_proxy_hosts PRIVATE DTCSIM="$<TARGET_FILE:dtcsim>")
add_dependencies(dtc_test_proxy_hosts dtcsim)

dtc_test(proxy
  SOURCES codec_test.cpp exchange_test.cpp features_test.cpp guard_test.cpp hosts_test.cpp outage_test.cpp pipelined_test.cpp
  LIBRARIES dtc::test_proxy_hosts dtc::proxy_wire dtc::server dtc::sqlite)
set_property(SOURCE exchange_test.cpp PROPERTY COMPILE_DEFINITIONS DTC_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
find_program(OPENSSL_PROGRAM openssl REQUIRED)
set_property(SOURCE guard_test.cpp PROPERTY COMPILE_DEFINITIONS OPENSSL_PROGRAM="${OPENSSL_PROGRAM}")

add_executable(proxy_bench bench.cpp)
dtc_configure(proxy_bench)
target_link_libraries(proxy_bench PRIVATE dtc::test_proxy_hosts)

dtc_test(remote_environment SOURCES environment_test.cpp LIBRARIES dtc::test_proxy_hosts dtc::proxy_wire)
dtc_test(remote_mobility SOURCES mobility_test.cpp LIBRARIES dtc::test_proxy_hosts dtc::test_countryside)
dtc_test(remote_sea SOURCES sea_test.cpp turnstile.cpp LIBRARIES dtc::test_proxy_hosts dtc::proxy_wire)
dtc_test(remote_snow SOURCES snow_test.cpp snow_views_test.cpp LIBRARIES dtc::test_proxy_hosts dtc::proxy_wire)

dtc_c_adapter_test(server SOURCES c_server_test.cpp LIBRARIES dtc::proxy dtc::sqlite)
