pixkiln_layer(lenses PCH core
    SOURCES lenses.cpp
    LINKS pixkiln_image)
pixkiln_link_packages(lenses lensfun<0.3.90)
