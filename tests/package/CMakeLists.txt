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

function(dtc_package_test name tests)
  add_test(NAME package_${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v ${tests}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set_tests_properties(package_${name} PROPERTIES TIMEOUT 1800 COST 50 ENVIRONMENT "${environment}")
endfunction()

foreach(name archives cmake files options pkg_config remote start symbols)
  dtc_package_test(${name} test_${name})
endforeach()
# It finds its objects in ccache, after a build of the release preset.
dtc_package_test(gcc test_compilers.CoreAlone.test_gcc)
# These compile the core anew, and so run only with `ctest -C package`.
dtc_package_test(clang test_compilers.CoreAlone.test_clang CONFIGURATIONS package)
dtc_package_test(fetched test_fetched CONFIGURATIONS package)
