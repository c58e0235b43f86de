pixkiln_layer(preview PCH gui
    SOURCES
        actionrecipes.cpp frame.cpp histogram.cpp kerneloutput.cpp previewer.cpp previewqueue.cpp profiler.cpp thumbnailer.cpp
        thumbnailqueue.cpp variants.cpp
    LINKS pixkiln_document pixkiln_render)
set_target_properties(pixkiln_preview PROPERTIES AUTOMOC ON)
