dtc_library(test_ctdb_stores SOURCES stores.cpp PUBLIC dtc::ctdb dtc::test_hosts dtc::test_main)
target_compile_options(dtc_test_ctdb_stores PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

dtc_test(ctdb SOURCES bridge_test.cpp feature_bridge_test.cpp features_test.cpp sight_test.cpp store_test.cpp
  LIBRARIES dtc::test_ctdb_stores)
if(TARGET dtc::gdal AND TARGET dtc::assimp)
  target_sources(test_ctdb PRIVATE real_terrain_test.cpp)
  target_link_libraries(test_ctdb PRIVATE dtc::gdal dtc::assimp)
endif()
if(TARGET dtcsim AND TARGET dtc::proxy)
  dtc_test(ctdb_remote SOURCES remote_test.cpp LIBRARIES dtc::test_ctdb_stores dtc::test_proxy_hosts)
endif()

add_executable(ctdb_example example.c)
dtc_configure(ctdb_example)
set_target_properties(ctdb_example PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_link_libraries(ctdb_example PRIVATE dtc::ctdb dtc::dtc)
add_test(NAME ctdb_example COMMAND ctdb_example)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
if(TARGET saf)
  add_test(NAME saf COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/saf_test.py $<TARGET_FILE:saf>)
endif()
