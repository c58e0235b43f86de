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
# glslang is built without type information, which this check of UBSan would refer to.
set_source_files_properties(glslcompiler.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr SKIP_PRECOMPILE_HEADERS ON)

file(GLOB texts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/shaders/* ${PROJECT_SOURCE_DIR}/kernels/header/*.cl)
qt_add_resources(pixkiln_shaders shaders PREFIX /translation BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${texts})
