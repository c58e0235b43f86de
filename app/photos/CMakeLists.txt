pixkiln_layer(photos PCH gui
    SOURCES bursts.cpp photocache.cpp photofiles.cpp pictureidentity.cpp privatefiles.cpp storedannotations.cpp
    LINKS pixkiln_formats)
