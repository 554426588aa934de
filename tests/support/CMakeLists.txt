dtc_library(test_main SOURCES main.cpp files.cpp process.cpp PUBLIC doctest::doctest dtc::base)
target_compile_options(dtc_test_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# Fake hosts and scenes, shared with the benchmarks.
dtc_library(test_hosts
  SOURCES databases.cpp fake_ig.cpp federation.cpp fake_ig_faults.cpp mesh_workloads.cpp meshers.cpp outline.cpp samples.cpp scenes.cpp
          rut_costs.cpp seams.cpp studio.cpp workloads.cpp
  PUBLIC dtc::dtc dtc::visualization dtc::modification)
if(DTC_WITH_CGAL)
  target_link_libraries(dtc_test_hosts PRIVATE dtc::cgal_mesher)
  set_source_files_properties(meshers.cpp PROPERTIES COMPILE_DEFINITIONS DTC_WITH_CGAL)
endif()

dtc_library(test_countryside SOURCES countryside.cpp PUBLIC dtc::test_hosts dtc::core_mobility)
