# The project's own targets. Each library here is a part: packages.cmake gathers the parts into what hosts link.

# Fused multiply-add would make the ground differ between processors.
set(dtc_arithmetic_options -ffp-contract=off -fno-math-errno)

# The settings that all of our own targets share. Internal headers are included by their path from the root.
function(dtc_configure target)
  set_property(GLOBAL APPEND PROPERTY dtc_configured ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${DTC_WARNINGS_AS_ERRORS} DTC_LINKS_PARTS ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE ${dtc_arithmetic_options}
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(dtc_precompiled_options)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${dtc_precompiled_options}>")
    add_dependencies(${target} dtc_precompiled)
  endif()
endfunction()

# dtc_library(name SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes dtc::name, with include/ as its public headers.
function(dtc_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(dtc_${name} STATIC ${ARG_SOURCES})
  if(PROJECT_IS_TOP_LEVEL)
    add_library(dtc::${name} ALIAS dtc_${name})
  else()
    # An alias is fixed, and dtc_package may yet point this name at a whole library for the parent's targets.
    add_library(dtc_${name}_choice INTERFACE)
    target_link_libraries(dtc_${name}_choice INTERFACE dtc_${name})
    add_library(dtc::${name} ALIAS dtc_${name}_choice)
  endif()
  dtc_configure(dtc_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(dtc_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  target_link_libraries(dtc_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# Sets `out` to the given parts and to all that they link, directly or not.
function(dtc_parts_under out)
  set(parts)
  set(unread ${ARGN})
  while(unread)
    list(POP_FRONT unread link)
    string(REGEX REPLACE "^dtc::" "dtc_" part "${link}")
    if(part MATCHES "^dtc_" AND TARGET ${part} AND NOT part IN_LIST parts)
      get_target_property(type ${part} TYPE)
      if(type STREQUAL "STATIC_LIBRARY")
        list(APPEND parts ${part})
        get_property(links TARGET ${part} PROPERTY LINK_LIBRARIES)
        list(APPEND unread ${links})
      endif()
    endif()
  endwhile()
  set(${out} ${parts} PARENT_SCOPE)
endfunction()
