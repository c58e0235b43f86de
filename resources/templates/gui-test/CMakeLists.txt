cmake_minimum_required(VERSION 3.22)
project(PluginTest CXX)

set(CMAKE_AUTOMOC ON)
# That would write a header into the build folder, and Pixkiln takes every header below a plugin for its source.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
find_package(Pixkiln REQUIRED)
enable_testing()

add_executable(tst_plugin tst_plugin.cpp)
target_link_libraries(tst_plugin PRIVATE Pixkiln::TestKit)
target_compile_definitions(tst_plugin PRIVATE PLUGIN_FOLDER="${PROJECT_SOURCE_DIR}/..")

# One for each test function, so that they run in parallel and are reported apart.
foreach(function changesThePictureUntilUndone followsItsControl exportsWhatItShows)
    add_test(NAME ${function} COMMAND tst_plugin ${function})
    set_tests_properties(${function} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endforeach()
