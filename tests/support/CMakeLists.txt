dtc_library(test_main SOURCES main.cpp files.cpp PUBLIC doctest::doctest dtc::base)
target_compile_options(dtc_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# Fake hosts and scenes, shared with the benchmarks.
dtc_library(test_hosts SOURCES fake_ig.cpp scenes.cpp workloads.cpp PUBLIC dtc::dtc dtc::visualization dtc::modification)
