pixkiln_layer(export PCH gui
    SOURCES exporter.cpp
    LINKS pixkiln_render pixkiln_storage)
set_target_properties(pixkiln_export PROPERTIES AUTOMOC ON)
