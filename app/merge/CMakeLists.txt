pixkiln_layer(merge PCH core
    SOURCES
        alignment.cpp bracket.cpp focusblend.cpp focusstack.cpp highlightfill.cpp leastsquares.cpp merge.cpp motion.cpp
        radiance.cpp raster.cpp response.cpp series.cpp tonemapping.cpp warp.cpp
    LINKS pixkiln_formats pixkiln_render)
pixkiln_vectorize(alignment.cpp focusblend.cpp radiance.cpp raster.cpp warp.cpp)

pixkiln_data_folder(merge resources/merge)
