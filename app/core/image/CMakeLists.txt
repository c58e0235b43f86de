pixkiln_layer(image PCH core
    SOURCES color.cpp image.cpp lut.cpp pixels.cpp
    LINKS pixkiln_platform)
pixkiln_vectorize(pixels.cpp)
