find_package(fmt REQUIRED)
find_package(GDAL REQUIRED)
find_package(nlohmann_json REQUIRED)

dtc_library(test_program SOURCES program.cpp results.cpp
  PUBLIC dtc::test_main PRIVATE GDAL::GDAL nlohmann_json::nlohmann_json)
target_compile_options(dtc_test_program PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(dtc_test_program PRIVATE DTCSIM="$<TARGET_FILE:dtcsim>" DTC_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(dtc_test_program dtcsim)

dtc_test(cli SOURCES errors_test.cpp features_test.cpp probe_test.cpp run_test.cpp LIBRARIES dtc::test_program)
dtc_test(cli_dis SOURCES dis_test.cpp LIBRARIES dtc::test_program dtc::test_dis_hosts)
if(TARGET dtc::server)
  target_compile_definitions(test_cli_dis PRIVATE DTC_WITH_SERVER)
endif()
dtc_test(cli_live SOURCES live_test.cpp LIBRARIES dtc::test_program)
if(TARGET dtc::test_nats_hosts)
  dtc_test(cli_nats SOURCES nats_test.cpp LIBRARIES dtc::test_program dtc::test_nats_hosts)
endif()
dtc_test(cli_real_terrain SOURCES real_terrain_test.cpp LIBRARIES dtc::test_program)
dtc_test(cli_rig SOURCES rig/bin_test.cpp rig/fit_test.cpp rig/input_test.cpp rig/outputs.cpp LIBRARIES dtc::test_program)
dtc_test(cli_snow SOURCES snow_test.cpp LIBRARIES dtc::test_program)
dtc_test(cli_store SOURCES store_test.cpp LIBRARIES dtc::test_program fmt::fmt)
dtc_test(cli_weather SOURCES weather_test.cpp LIBRARIES dtc::test_program)
dtc_test(cli_sea SOURCES sea_test.cpp LIBRARIES dtc::test_program)

# The long ones start early, so that none is left to run alone.
set_tests_properties(cli cli_dis cli_real_terrain PROPERTIES COST 100)
