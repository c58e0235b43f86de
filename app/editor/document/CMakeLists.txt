pixkiln_layer(document PCH gui
    SOURCES document.cpp drafts.cpp editstore.cpp outsidechanges.cpp pastededits.cpp stepmodel.cpp
    LINKS pixkiln_editorbase pixkiln_request)
set_target_properties(pixkiln_document PROPERTIES AUTOMOC ON)
