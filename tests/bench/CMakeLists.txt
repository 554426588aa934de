find_package(benchmark REQUIRED)

add_executable(dtc_bench forms_bench.cpp ground_bench.cpp mesh_bench.cpp network_bench.cpp replication_bench.cpp
  soil_bench.cpp)
dtc_configure(dtc_bench)
target_link_libraries(dtc_bench PRIVATE dtc::test_hosts benchmark::benchmark_main)

target_sources(dtc_bench PRIVATE snow_field_bench.cpp)
target_link_libraries(dtc_bench PRIVATE dtc::snow)

target_sources(dtc_bench PRIVATE waves_bench.cpp)
target_link_libraries(dtc_bench PRIVATE dtc::sea)

target_sources(dtc_bench PRIVATE environment_bench.cpp)
target_link_libraries(dtc_bench PRIVATE dtc::core_environment)

add_executable(dtc_count count.cpp)
dtc_configure(dtc_count)
target_link_libraries(dtc_count PRIVATE dtc::test_hosts)

if(TARGET dtc::sqlite AND TARGET dtc::gdal)
  target_sources(dtc_bench PRIVATE store_bench.cpp)
  target_link_libraries(dtc_bench PRIVATE dtc::sqlite dtc::gdal)
  set_property(SOURCE store_bench.cpp PROPERTY COMPILE_DEFINITIONS DTC_TEST_DATA="${DTC_TEST_DATA}")
endif()

if(TARGET dtc::ctdb)
  target_sources(dtc_bench PRIVATE ctdb_bench.cpp)
  target_link_libraries(dtc_bench PRIVATE dtc::ctdb)
endif()

target_sources(dtc_bench PRIVATE mobility_bench.cpp)
target_link_libraries(dtc_bench PRIVATE dtc::test_countryside)
if(TARGET dtc::gdal)
  target_link_libraries(dtc_bench PRIVATE dtc::gdal)
  set_property(SOURCE mobility_bench.cpp PROPERTY COMPILE_DEFINITIONS DTC_TEST_DATA="${DTC_TEST_DATA}")
endif()

target_sources(dtc_bench PRIVATE boats_bench.cpp sea_mesh_bench.cpp)
target_link_libraries(dtc_bench PRIVATE dtc::core_sea)
