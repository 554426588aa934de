# With DTC_PRECOMPILE_HEADERS, GCC parses the standard headers once, which saves a quarter of a build.
#
# CMake's own support would put the compiled header into ccache's keys, and it differs from build to build. Here ccache
# sees a plain header, while GCC first finds a folder of that name with .gch, and takes from it what fits its flags.

set(dtc_precompiled_options)
if(NOT DTC_PRECOMPILE_HEADERS OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  return()
endif()

block(PROPAGATE dtc_precompiled_options)
  set(header dtc/cmake/standard.hpp)
  set(folder ${PROJECT_BINARY_DIR}/precompiled)
  file(MAKE_DIRECTORY ${folder}/${header}.gch)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${dtc_build_type}}")
  set(tests_flags -O0)
  set(forms)
  foreach(form library tests)
    list(APPEND forms ${folder}/${header}.gch/${form})
    add_custom_command(OUTPUT ${folder}/${header}.gch/${form} DEPENDS ${PROJECT_SOURCE_DIR}/${header} VERBATIM
      COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${${form}_flags} -std=c++20 -Wpedantic -fPIC ${dtc_arithmetic_options}
              -x c++-header ${PROJECT_SOURCE_DIR}/${header} -o ${folder}/${header}.gch/${form})
  endforeach()
  add_custom_target(dtc_precompiled DEPENDS ${forms})
  # A program's own -fPIE would fit neither form.
  set(dtc_precompiled_options -fPIC -iquote${folder} "SHELL:-include ${header}")
endblock()
