cmake_minimum_required(VERSION 3.22)
project(PluginTest CXX)

# That would write a header into the build folder, and Pixkiln takes every header below a plugin for its source.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
find_package(Pixkiln REQUIRED)
enable_testing()

add_compile_definitions(PLUGIN_FOLDER="${PROJECT_SOURCE_DIR}/..")
# Each function of each tst_NAME.cpp in this folder becomes a test.
pixkiln_add_tests(.)
