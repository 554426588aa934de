# These build hosts outside the checkout, as users do. A sanitized library would need its runtime in each of them.
if(NOT DTC_INSTALL OR NOT PROJECT_IS_TOP_LEVEL OR dtc_sanitized OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

get_property(components GLOBAL PROPERTY dtc_packages)
if(TARGET dtcsim)
  list(APPEND components dtcsim)
endif()
list(JOIN components " " components)
set(environment DTC_BUILD=${PROJECT_BINARY_DIR} "DTC_COMPONENTS=${components}" CMAKE_GENERATOR=${CMAKE_GENERATOR}
  CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER})

foreach(name archives cmake fetched files options pkg_config symbols)
  add_test(NAME package_${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(package_${name} PROPERTIES TIMEOUT 1500 ENVIRONMENT "${environment}")
endforeach()
# It compiles the core again, so it starts first.
set_tests_properties(package_fetched PROPERTIES COST 1000)
