pixkiln_layer(editor PCH gui
    SOURCES
        document.cpp drafts.cpp editstore.cpp exporter.cpp foldermodel.cpp librarymodel.cpp pastededits.cpp presets.cpp
        settings.cpp stepmodel.cpp thumbnailer.cpp thumbnailqueue.cpp workspace.cpp
    LINKS pixkiln_catalog pixkiln_formats pixkiln_render Qt6::Gui)
set_target_properties(pixkiln_editor PROPERTIES AUTOMOC ON)
add_subdirectory(preview)

pixkiln_data_folder(sample resources/sample)
