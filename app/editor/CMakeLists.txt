foreach(folder base document storage preview browse export plugins)
    add_subdirectory(${folder})
endforeach()

pixkiln_layer(editor PCH gui
    SOURCES photomerger.cpp photomover.cpp windowundo.cpp workspace.cpp workspaceexport.cpp workspacefolder.cpp workspaceopening.cpp
    LINKS pixkiln_browse pixkiln_editorplugins pixkiln_export pixkiln_merge)
set_target_properties(pixkiln_editor PROPERTIES AUTOMOC ON)
pixkiln_data_folder(sample resources/sample)

add_subdirectory(workshop)
