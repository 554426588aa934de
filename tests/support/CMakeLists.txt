dtc_library(test_main SOURCES main.cpp files.cpp PUBLIC doctest::doctest dtc::base)
target_compile_options(dtc_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
