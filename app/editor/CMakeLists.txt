pixkiln_layer(editor PCH gui
    SOURCES
        advisor.cpp document.cpp drafts.cpp editstore.cpp exporter.cpp filewatch.cpp foldermodel.cpp librarymodel.cpp
        outsidechanges.cpp pastededits.cpp plugins.cpp presets.cpp settings.cpp stepmodel.cpp thumbnailer.cpp
        thumbnailqueue.cpp workspace.cpp
    LINKS pixkiln_authoring pixkiln_bundles pixkiln_formats pixkiln_render Qt6::Gui)
set_target_properties(pixkiln_editor PROPERTIES AUTOMOC ON)
add_subdirectory(preview)
add_subdirectory(workshop)

pixkiln_data_folder(sample resources/sample)
