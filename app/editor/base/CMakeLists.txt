pixkiln_layer(editorbase PCH gui
    SOURCES filewatch.cpp settings.cpp
    LINKS pixkiln_formats)
set_target_properties(pixkiln_editorbase PROPERTIES AUTOMOC ON)
