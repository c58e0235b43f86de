pixkiln_layer(browse PCH gui
    SOURCES foldermodel.cpp
    LINKS pixkiln_preview pixkiln_storage)
set_target_properties(pixkiln_browse PROPERTIES AUTOMOC ON)
