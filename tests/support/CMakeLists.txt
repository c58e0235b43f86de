pixkiln_layer(testsupport PCH core SOURCES support.cpp LINKS pixkiln_request)
target_include_directories(pixkiln_testsupport PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(pixkiln_testsupport PRIVATE PIXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# For tests that render.
pixkiln_layer(testrig PCH core SOURCES reference.cpp rig.cpp LINKS pixkiln_testsupport pixkiln_authoring)

# For the programs that may open a window on a real display.
if(PIXKILN_SANITIZE)
    add_library(keeploaded OBJECT keeploaded.cpp)
    target_link_libraries(pixkiln_testsupport INTERFACE keeploaded $<TARGET_OBJECTS:keeploaded>)
    target_link_libraries(pixkiln-record PRIVATE keeploaded)
endif()
