# CPack: an archive of the whole tree and, with -G DEB, a Debian package of each component.

set(CPACK_PACKAGE_NAME pixkiln)
set(CPACK_PACKAGE_VENDOR "The Pixkiln authors")
set(CPACK_PACKAGE_CONTACT "The Pixkiln authors <pixkiln@example.org>" CACHE STRING "The maintainer that packages name")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
string(TOLOWER pixkiln-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_SOURCE_GENERATOR "")
if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TXZ)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/Policy.cmake)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME pixkiln)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION graphics)
# Every packaged driver provides opencl-icd. Where there is none, apt takes the first choice.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "curl, pocl-opencl-icd | opencl-icd, qt6-qpa-plugins")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_RECOMMENDS "fonts-dejavu-core, qt6-wayland")
# After Debian 12, the icons' image format and libheif's codecs moved to packages of their own.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7)
    string(APPEND CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS ", qt6-svg-plugins")
endif()
if(packages_codecs_libheif_VERSION VERSION_GREATER_EQUAL 1.16)
    string(APPEND CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS ", libheif-plugin-aomenc, libheif-plugin-dav1d, libheif-plugin-libde265")
endif()
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "pixkiln-dev")
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
"photo editor whose filters are OpenCL plugins
Pixkiln edits photos without changing the original, in a window or from the
command line. Every filter is a small OpenCL plugin, which runs on the graphics
card or the processor.")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME pixkiln-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "pixkiln (= ${PROJECT_VERSION}), qt6-base-dev, libgl-dev")
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "cmake, g++, make")
set(CPACK_DEBIAN_DEV_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/triggers)
set(CPACK_DEBIAN_DEV_DESCRIPTION
"test kit and header for Pixkiln plugins
This package is for the authors of plugins. It has a library that works the
editor's window from a Qt Test, a program that records such tests, and a header
that lets a filter be built and debugged as plain C++.")

include(CPack)
