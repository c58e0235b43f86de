pixkiln_layer(derived PCH gui
    SOURCES
        colormixture.cpp derivedassets.cpp drawnlayers.cpp graphcut.cpp objectselection.cpp segmentation.cpp shapedrawing.cpp
        skyselection.cpp spotsources.cpp textdrawing.cpp
    LINKS pixkiln_color pixkiln_request)
pixkiln_vectorize(colormixture.cpp segmentation.cpp)
