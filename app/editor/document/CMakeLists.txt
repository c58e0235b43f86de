pixkiln_layer(document PCH gui
    SOURCES assetloader.cpp document.cpp history.cpp stepedits.cpp stepmodel.cpp
    LINKS pixkiln_editorbase pixkiln_request)
set_target_properties(pixkiln_document PROPERTIES AUTOMOC ON)
