# The .deb and the .tar.gz, each with all that `cmake --install` lays down.

set(CPACK_GENERATOR TGZ)
find_program(DTC_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DTC_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
string(TOLOWER dtc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION "A framework that gives a simulator ground that changes: ruts, craters and
trenches. This package holds its libraries for C and C++, their headers, the
manual, and the program dtcsim.")

# Debian requires a maintainer, and the project's name stands for one.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER ${PROJECT_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config")

include(CPack)
