# With DTC_UNITE_SOURCES, a target's sources are compiled several at a time, in less than half the time.
#
# CMake's own support would need every private name to be unique, and its absolute paths would keep ccache from serving
# another checkout. The core is left as a host's own build compiles it, since the benchmarks count its instructions.

function(dtc_add_unit target unit)
  target_sources(${target} PRIVATE ${unit})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES HEADER_FILE_ONLY ON)
  # A unit silences a warning that only GCC has.
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    set_source_files_properties(${unit} TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS -Wno-unknown-warning-option)
  endif()
endfunction()

# Sets `out` to the target's own C++ sources that have no flags of their own.
function(dtc_plain_sources out target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(plain)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
    set(own)
    foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS GENERATED)
      get_source_file_property(value ${source} TARGET_DIRECTORY ${target} ${name})
      if(value)
        set(own ON)
      endif()
    endforeach()
    if(NOT own)
      list(APPEND plain ${source})
    endif()
  endforeach()
  set(${out} ${plain} PARENT_SCOPE)
endfunction()

function(dtc_unite_sources)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  get_property(targets GLOBAL PROPERTY dtc_configured)
  set(lines "")
  foreach(target IN LISTS targets)
    get_target_property(folder ${target} SOURCE_DIR)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    dtc_plain_sources(sources ${target})
    if(sources AND NOT folder MATCHES "^(services|dtc)(/|$)")
      string(APPEND lines "${target};${sources}\n")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/units/targets "${lines}")
  execute_process(OUTPUT_VARIABLE calls COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unity/unite.py ${PROJECT_SOURCE_DIR}
            ${PROJECT_BINARY_DIR}/units)
  cmake_language(EVAL CODE "${calls}")
endfunction()
