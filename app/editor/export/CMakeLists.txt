pixkiln_layer(export PCH gui
    SOURCES exporter.cpp
    LINKS pixkiln_document pixkiln_render)
set_target_properties(pixkiln_export PROPERTIES AUTOMOC ON)
