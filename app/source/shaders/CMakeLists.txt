# Only pixkiln-decode links this layer, since it parses what strangers wrote.
pixkiln_layer(shaders PCH core
    SOURCES
        arithmetic.cpp dctl.cpp emitter.cpp fragmentshader.cpp glslcompiler.cpp glslfunctions.cpp isf.cpp ownpixel.cpp
        shaderparts.cpp spirv.cpp translate.cpp webshader.cpp
    LINKS pixkiln_source)

# The package of glslang 12 does not look for what it links.
find_package(SPIRV-Tools-opt CONFIG QUIET)
find_package(glslang CONFIG REQUIRED)
set(PIXKILN_GLSLANG_VERSION ${glslang_VERSION} CACHE INTERNAL "")
target_link_libraries(pixkiln_shaders PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)

file(GLOB texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/shaders/* ${PROJECT_SOURCE_DIR}/kernels/header/*.cl)
qt_add_resources(pixkiln_shaders shaders PREFIX /translation BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${texts})
