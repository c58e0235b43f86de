pixkiln_layer(plan PCH core
    SOURCES
        builder.cpp codegen.cpp enginesource.cpp graph.cpp kernelcall.cpp launch.cpp masks.cpp operations.cpp params.cpp
        plan.cpp tiles.cpp
    LINKS pixkiln_request pixkiln_source)

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
qt_add_resources(pixkiln_plan kernels PREFIX /kernels BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${kernels})
