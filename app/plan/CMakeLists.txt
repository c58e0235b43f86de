# The files of blocks/ are found by a glob, so that adding a block changes no other file. See block.h.
file(GLOB blocks CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} blocks/*.cpp)
list(TRANSFORM blocks REPLACE "blocks/(.*)\\.cpp" "PK_BLOCK_FILE(\\1)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT blockfiles.inc CONTENT "${lines}\n")

pixkiln_layer(plan PCH core
    SOURCES
        block.cpp brushgrid.cpp builder.cpp cellgrid.cpp codegen.cpp enginesource.cpp graph.cpp kernelcall.cpp layers.cpp maskedges.cpp
        masks.cpp operations.cpp params.cpp passes.cpp picture.cpp plan.cpp schedule.cpp spots.cpp tiles.cpp
        schedules/handwritten.cpp schedules/pad.cpp schedules/patches.cpp schedules/point.cpp schedules/warp.cpp
        schedules/vectors.cpp
        ${blocks}
    LINKS pixkiln_request pixkiln_source)
target_include_directories(pixkiln_plan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
qt_add_resources(pixkiln_plan kernels PREFIX /kernels BASE ${PROJECT_SOURCE_DIR}/kernels FILES ${kernels})
