pixkiln_layer(catalog PCH core SOURCES barekernel.cpp catalog.cpp kernelguess.cpp kernelsignature.cpp kernelusage.cpp LINKS pixkiln_core)

# Apart, so that what only renders needs no QuaZip. Its compiler flags would not match the precompiled header's.
pkg_check_modules(QuaZip REQUIRED quazip1-qt6)
pixkiln_layer(bundles PCH core
    SOURCES bundle.cpp folderfiles_linux.cpp installedplugins.cpp templates.cpp
    LINKS pixkiln_catalog)
target_include_directories(pixkiln_bundles SYSTEM PRIVATE ${QuaZip_INCLUDE_DIRS})
target_link_libraries(pixkiln_bundles PRIVATE ${QuaZip_LINK_LIBRARIES})

# What plugin authors start from. A template's Makefile looks for <pixkiln/filter.hpp> in include/ beside bin/.
pixkiln_data_folder(templates resources/templates)
pixkiln_data_folder(schemas resources/schemas)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_BINARY_DIR}/include/pixkiln SYMBOLIC)
