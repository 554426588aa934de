add_executable(hello hello/hello.cpp)
dtc_configure(hello)
target_link_libraries(hello PRIVATE dtc::dtc)

if(TARGET dtc::bullet)
  add_subdirectory(bullet)
endif()
