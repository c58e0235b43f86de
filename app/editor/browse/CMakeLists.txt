pixkiln_layer(browse PCH gui
    SOURCES
        annotator.cpp burstfinder.cpp foldermodel.cpp folderwatch.cpp photoindex.cpp photopictures.cpp photoquery.cpp
    LINKS pixkiln_preview pixkiln_storage)
set_target_properties(pixkiln_browse PROPERTIES AUTOMOC ON)
