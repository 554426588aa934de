find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

set(DTC_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH "Real terrain and outside checks, for the tests that use them")

# There are many programs, and mold links each several times as fast.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold DTC_HAS_MOLD)
if(DTC_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

add_subdirectory(support)

# dtc_add_test(name command... [FOLDER ...] [ENVIRONMENT ...]) gives a test its time limits and its data.
function(dtc_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "FOLDER" "ENVIRONMENT")
  add_test(NAME ${name} COMMAND ${ARG_UNPARSED_ARGUMENTS} WORKING_DIRECTORY "${ARG_FOLDER}")
  set(slowness 1)
  if(dtc_sanitized)
    set(slowness 10)
  endif()
  math(EXPR limit "900 * ${slowness}")
  list(APPEND ARG_ENVIRONMENT DTC_TEST_DATA=${DTC_TEST_DATA} DTC_TEST_SLOWNESS=${slowness})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${limit} ENVIRONMENT "${ARG_ENVIRONMENT}")
endfunction()

# dtc_test(name SOURCES ... LIBRARIES ...) makes the program test_name, which CTest runs as `name`.
function(dtc_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(test_${name} ${ARG_SOURCES})
  dtc_configure(test_${name})
  target_link_libraries(test_${name} PRIVATE dtc::test_main ${ARG_LIBRARIES})
  # Tests spend their time in the libraries, and compile three times as fast like this.
  target_compile_options(test_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  dtc_add_test(${name} test_${name})
endfunction()

add_subdirectory(services)
add_subdirectory(dtc)
add_subdirectory(capi)
add_subdirectory(docs)
add_subdirectory(bench)
if(TARGET own_transport)
  add_test(NAME own_transport COMMAND own_transport)
endif()
add_subdirectory(fuzz)
add_subdirectory(adapters)
add_subdirectory(compatibility)
add_subdirectory(package)
add_subdirectory(behaviour)
