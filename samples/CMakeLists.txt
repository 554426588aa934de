add_executable(hello hello/hello.cpp)
dtc_configure(hello)
target_link_libraries(hello PRIVATE dtc::dtc)
