pixkiln_layer(plan PCH core
    SOURCES
        builder.cpp codegen.cpp graph.cpp kernelcall.cpp launch.cpp masks.cpp operations.cpp params.cpp
        plan.cpp sourcetext.cpp tiles.cpp
    LINKS pixkiln_core)

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
qt_add_resources(pixkiln_plan kernels PREFIX /kernels BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${kernels})
