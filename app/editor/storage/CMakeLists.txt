pixkiln_layer(storage PCH gui
    SOURCES
        autosave.cpp drafts.cpp editfiles.cpp editstore.cpp historyfile.cpp layerfiles.cpp originals.cpp outsidechanges.cpp
        pastededits.cpp pictureidentity.cpp privatefiles.cpp
    LINKS pixkiln_document)
set_target_properties(pixkiln_storage PROPERTIES AUTOMOC ON)
