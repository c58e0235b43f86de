pixkiln_layer(image PCH core
    SOURCES capture.cpp color.cpp image.cpp lut.cpp pixels.cpp
    LINKS pixkiln_platform)
pixkiln_vectorize(pixels.cpp)
