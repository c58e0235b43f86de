pixkiln_layer(storage PCH gui
    SOURCES
        autosave.cpp drafts.cpp editfiles.cpp editstore.cpp historyfile.cpp layerfiles.cpp originals.cpp outsidechanges.cpp
        pastededits.cpp photomoves.cpp replacement.cpp startingedit.cpp
    LINKS pixkiln_document pixkiln_photos)
set_target_properties(pixkiln_storage PROPERTIES AUTOMOC ON)
