pixkiln_layer(browse PCH gui
    SOURCES foldermodel.cpp
    LINKS pixkiln_preview)
set_target_properties(pixkiln_browse PROPERTIES AUTOMOC ON)
