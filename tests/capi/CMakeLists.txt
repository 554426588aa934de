dtc_test(capi SOURCES commands_test.cpp functions_test.cpp misuse_test.cpp snow_test.cpp weather_feed_test.cpp
  workbench.cpp workbench_environment.cpp workbench_mobility.cpp workbench_sea.cpp workbench_snow.cpp
  LIBRARIES dtc::dtc Threads::Threads)
target_compile_definitions(test_capi PRIVATE
  DTC_HEADERS="${PROJECT_SOURCE_DIR}/capi/include/dtc" DTC_VERSION="${PROJECT_VERSION}")
dtc_test(c_environment
  SOURCES environment_agents_test.cpp environment_models_test.cpp environment_test.cpp LIBRARIES dtc::dtc)
dtc_test(c_mobility SOURCES mobility_test.cpp LIBRARIES dtc::test_countryside)
dtc_test(c_sea SOURCES sea_test.cpp LIBRARIES dtc::dtc)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE} -B)
add_test(NAME capi_enumerators COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/enumerators.py ${PROJECT_SOURCE_DIR})

# dtc_c_adapter_test(name SOURCES ... LIBRARIES ...) tests the C header of dtc::name, which they know as C_HEADER.
function(dtc_c_adapter_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  get_target_property(folder dtc_${name} SOURCE_DIR)
  dtc_test(c_${name} SOURCES ${ARG_SOURCES} LIBRARIES dtc::${name} dtc::dtc ${ARG_LIBRARIES})
  target_compile_definitions(test_c_${name} PRIVATE C_HEADER="${folder}/include/dtc/${name}.h")
endfunction()

if(CMAKE_NM AND NOT MSVC)
  get_property(packages GLOBAL PROPERTY dtc_packages)
  list(TRANSFORM packages PREPEND dtc_)
  dtc_parts_under(parts dtc_capi ${packages})
  list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>")
  add_test(NAME capi_parity COMMAND ${python} tests/capi/parity.py ${CMAKE_NM} . docs/c-api.md ${parts}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

if(NOT TARGET pair_ig)
  return()
endif()

dtc_library(test_c_samples SOURCES samples.cpp PUBLIC dtc::test_main)
target_compile_definitions(dtc_test_c_samples PRIVATE DTC_PROGRAMS="$<TARGET_FILE_DIR:hello_c>")
add_dependencies(dtc_test_c_samples floating floating_c hello hello_c pair_dynamics pair_ig peers weather weather_c winter_c)

dtc_test(c_samples SOURCES samples_test.cpp LIBRARIES dtc::test_c_samples)
# A sanitized library does not load into a plain interpreter.
if(NOT dtc_sanitized)
  target_compile_definitions(test_c_samples PRIVATE DTC_LIBRARY="$<TARGET_FILE:dtc_dtc_shared>"
    DTC_PYTHON="${Python3_EXECUTABLE}" DTC_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
  add_dependencies(test_c_samples dtc_dtc_shared)
endif()

if(TARGET range)
  dtc_test(c_range SOURCES range_test.cpp LIBRARIES dtc::test_c_samples)
  add_dependencies(test_c_range range)
endif()

if(TARGET hello_remote AND TARGET dtcsim)
  dtc_test(c_remote_samples SOURCES remote_samples_test.cpp LIBRARIES dtc::test_c_samples)
  add_dependencies(test_c_remote_samples dtcsim hello_remote)
endif()
