pkg_check_modules(Asked REQUIRED lcms2 libheif libjxl libpng libraw_r libwebp vips zlib)

pixkiln_layer(about PCH core SOURCES libraries.cpp LINKS pixkiln_core)
target_include_directories(pixkiln_about SYSTEM PRIVATE ${Asked_INCLUDE_DIRS})
target_link_libraries(pixkiln_about PRIVATE ${Asked_LINK_LIBRARIES})

configure_file(builtwith.h.in builtwith.h)
target_include_directories(pixkiln_about PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
