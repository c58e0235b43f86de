pixkiln_layer(about PCH core
    SOURCES dependencies.cpp
    LINKS pixkiln_base)
pixkiln_link_packages(about lcms2 libheif libjxl libpng libraw_r libwebp vips zlib)

configure_file(builtwith.h.in builtwith.h)
target_include_directories(pixkiln_about PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
