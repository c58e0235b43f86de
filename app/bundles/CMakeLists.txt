pixkiln_layer(bundles PCH core
    SOURCES bundle.cpp download.cpp installedplugins.cpp pluginindex.cpp pluginsources.cpp templates.cpp
    LINKS pixkiln_catalog)
pixkiln_link_packages(bundles quazip1-qt6)

# The templates and schemas for plugin authors. A template's Makefile looks for <pixkiln/filter.hpp> in include/ beside
# bin/.
pixkiln_data_folder(templates resources/templates)
pixkiln_data_folder(schemas resources/schemas)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_BINARY_DIR}/include/pixkiln SYMBOLIC)
