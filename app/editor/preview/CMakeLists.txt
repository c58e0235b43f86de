pixkiln_layer(preview PCH gui
    SOURCES frame.cpp histogram.cpp kerneloutput.cpp previewer.cpp previewqueue.cpp profiler.cpp variants.cpp
    LINKS pixkiln_editor pixkiln_formats pixkiln_render Qt6::Gui)
set_target_properties(pixkiln_preview PROPERTIES AUTOMOC ON)
