pixkiln_layer(testsupport PCH core SOURCES support.cpp LINKS pixkiln_request)
target_include_directories(pixkiln_testsupport PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(pixkiln_testsupport PRIVATE PIXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# For tests that render.
pixkiln_layer(testrig PCH core SOURCES reference.cpp rig.cpp LINKS pixkiln_testsupport pixkiln_authoring)
