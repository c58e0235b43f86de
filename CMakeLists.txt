cmake_minimum_required(VERSION 3.22)
project(Pixkiln VERSION 0.2.0 LANGUAGES CXX)

option(PIXKILN_WERROR "Treat compiler warnings as errors" OFF)
option(PIXKILN_TESTS "Build the tests and benchmarks" ON)
option(PIXKILN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(PIXKILN_FUZZ "Build pixkiln-fuzz, with the sanitizers; needs Clang" OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui OpenGLWidgets Widgets Svg Test)
find_package(OpenCL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Platform.cmake)
include(cmake/Targets.cmake)

pixkiln_data_folder(plugins plugins)
pixkiln_data_folder(actions resources/actions)
pixkiln_data_folder(looks resources/looks)
pixkiln_data_folder(importers resources/importers)
pixkiln_data_folder(examples resources/examples)

add_subdirectory(app)
pixkiln_require_port()
add_subdirectory(installer)

if(PIXKILN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
