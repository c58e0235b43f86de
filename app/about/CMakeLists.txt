pixkiln_layer(about PCH core
    SOURCES dependencies.cpp
    LINKS pixkiln_formats)

configure_file(builtwith.h.in builtwith.h)
target_include_directories(pixkiln_about PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
