set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
# Both would reach a parent project: the hooks run in each of its folders, and CGAL's targets are global.
set(CGAL_SKIP_CMAKE_HOOKS ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CGAL_DATA_DIR "unused")
endif()
set(parent_testing "$CACHE{BUILD_TESTING}")
find_package(CGAL REQUIRED)
# CGAL caches this as off, which would silence the tests of a parent that includes CTest after us.
if(parent_testing STREQUAL "")
  unset(BUILD_TESTING CACHE)
endif()

dtc_library(cgal_mesher SOURCES cgal_mesher.cpp PUBLIC dtc::types dtc::base PRIVATE CGAL::CGAL)
# The predicates then leave the host's rounding mode alone, and are right under Valgrind too.
target_compile_definitions(dtc_cgal_mesher PRIVATE CGAL_ALWAYS_ROUND_TO_NEAREST)
