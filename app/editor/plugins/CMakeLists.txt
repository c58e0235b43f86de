pixkiln_layer(editorplugins PCH gui
    SOURCES advisor.cpp filterlistentry.cpp filterlistmodel.cpp filterthumbnails.cpp plugins.cpp presets.cpp
    LINKS pixkiln_authoring pixkiln_bundles pixkiln_preview)
set_target_properties(pixkiln_editorplugins PROPERTIES AUTOMOC ON)
