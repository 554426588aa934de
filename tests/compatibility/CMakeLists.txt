find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE} -B)

if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  file(GLOB records CONFIGURE_DEPENDS */abi.txt)
  dtc_add_test(compatibility_abi ${python} abi.py ${CMAKE_C_COMPILER} ${records}
    FOLDER ${CMAKE_CURRENT_SOURCE_DIR})
  dtc_add_test(compatibility_abi_check ${python} -m unittest test_abi
    FOLDER ${CMAKE_CURRENT_SOURCE_DIR} ENVIRONMENT CC=${CMAKE_C_COMPILER})
endif()

if(TARGET dtcsim AND TARGET dtc::sqlite)
  dtc_add_test(compatibility_dtcsim ${python} -m unittest test_dtcsim
    FOLDER ${CMAKE_CURRENT_SOURCE_DIR} ENVIRONMENT DTCSIM=$<TARGET_FILE:dtcsim>)
endif()

foreach(adapter dis nats proxy sqlite udp)
  if(NOT TARGET dtc::${adapter})
    return()
  endif()
endforeach()

find_package(SQLite3 REQUIRED)
dtc_library(test_fixtures SOURCES capture.cpp conversation.cpp facts.cpp
  PUBLIC dtc::test_hosts dtc::dis dtc::nats dtc::proxy dtc::proxy_wire dtc::server dtc::sqlite dtc::udp
  PRIVATE dtc_proxy_stubs)

dtc_test(compatibility SOURCES coverage_test.cpp store_test.cpp streams_test.cpp
  LIBRARIES dtc::test_fixtures dtc::proto SQLite::SQLite3)
target_compile_definitions(test_compatibility PRIVATE DTC_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(fixture_recorder recorder.cpp scenes.cpp)
dtc_configure(fixture_recorder)
target_link_libraries(fixture_recorder PRIVATE dtc::test_fixtures)

foreach(target dtc_test_fixtures fixture_recorder)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
endforeach()
