find_package(benchmark REQUIRED)

add_executable(dtc_bench boats_bench.cpp environment_bench.cpp forms_bench.cpp ground_bench.cpp mesh_bench.cpp
  mobility_bench.cpp network_bench.cpp replication_bench.cpp sea_mesh_bench.cpp snow_field_bench.cpp soil_bench.cpp
  waves_bench.cpp)
dtc_configure(dtc_bench)
target_link_libraries(dtc_bench PRIVATE dtc::test_hosts dtc::test_countryside dtc::core_environment dtc::core_sea dtc::sea
  dtc::snow benchmark::benchmark_main)

add_executable(dtc_count count.cpp)
dtc_configure(dtc_count)
target_link_libraries(dtc_count PRIVATE dtc::test_hosts)

set(data DTC_TEST_DATA="${DTC_TEST_DATA}")
if(TARGET dtc::ctdb)
  target_sources(dtc_bench PRIVATE ctdb_bench.cpp)
  target_link_libraries(dtc_bench PRIVATE dtc::ctdb)
endif()
if(TARGET dtc::gdal)
  target_link_libraries(dtc_bench PRIVATE dtc::gdal)
  set_property(SOURCE mobility_bench.cpp PROPERTY COMPILE_DEFINITIONS ${data})
endif()
if(TARGET dtc::sqlite AND TARGET dtc::gdal)
  target_sources(dtc_bench PRIVATE store_bench.cpp)
  target_link_libraries(dtc_bench PRIVATE dtc::sqlite)
  set_property(SOURCE store_bench.cpp exercise/main.cpp PROPERTY COMPILE_DEFINITIONS ${data})
endif()
if(TARGET dtc::sqlite AND TARGET dtc::gdal AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(dtc_exercise exercise/exercise.cpp exercise/fleet.cpp exercise/listener.cpp exercise/main.cpp
    exercise/second_thread.cpp)
  dtc_configure(dtc_exercise)
  target_link_libraries(dtc_exercise PRIVATE dtc::dtc dtc::base dtc::gdal dtc::sqlite Threads::Threads)
endif()
