set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR "unused")
find_package(CGAL REQUIRED)

dtc_library(cgal_mesher SOURCES cgal_mesher.cpp PUBLIC dtc::types dtc::base PRIVATE CGAL::CGAL)
# The predicates then leave the host's rounding mode alone, and are right under Valgrind too.
target_compile_definitions(dtc_cgal_mesher PRIVATE CGAL_ALWAYS_ROUND_TO_NEAREST)
