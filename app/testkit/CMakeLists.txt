# The driver is a separate object library, so that the recorder and the benchmark can link it with the layers below it.
add_library(pixkiln_driver OBJECT
    comparing.cpp copying.cpp driver.cpp dropping.cpp editdifference.cpp editing.cpp input.cpp oldcalls.cpp parameters.cpp
    photos.cpp picture.cpp pointer.cpp reading.cpp waiting.cpp)
target_include_directories(pixkiln_driver PUBLIC include)
target_compile_definitions(pixkiln_driver PRIVATE PIXKILN_TESTKIT_BUILD)
target_link_libraries(pixkiln_driver PUBLIC pixkiln_ui Qt6::Test)
target_precompile_headers(pixkiln_driver REUSE_FROM pch_widgets)

# The library contains the whole editor, but exports only the driver. Calls are only ever added, so SOVERSION does not
# change.
add_library(pixkiln_testkit SHARED)
add_library(Pixkiln::TestKit ALIAS pixkiln_testkit)
set_target_properties(pixkiln_testkit PROPERTIES
    OUTPUT_NAME pixkiln-testkit EXPORT_NAME TestKit VERSION ${PROJECT_VERSION} SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(pixkiln_testkit INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pixkiln_testkit PUBLIC Qt6::Widgets Qt6::Test PRIVATE pixkiln_driver)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(pixkiln_testkit PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(pixkiln_testkit PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
add_dependencies(pixkiln_testkit pixkiln-decode pixkiln-worker)
