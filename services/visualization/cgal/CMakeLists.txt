set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
# Both would reach a parent project: the hooks run in each of its folders, and CGAL's targets are global.
set(CGAL_SKIP_CMAKE_HOOKS ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CGAL_DATA_DIR "unused")
endif()
find_package(CGAL REQUIRED)

dtc_library(cgal_mesher SOURCES cgal_mesher.cpp PUBLIC dtc::types dtc::base PRIVATE CGAL::CGAL)
# The predicates then leave the host's rounding mode alone, and are right under Valgrind too.
target_compile_definitions(dtc_cgal_mesher PRIVATE CGAL_ALWAYS_ROUND_TO_NEAREST)
