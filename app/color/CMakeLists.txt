pixkiln_layer(color PCH gui
    SOURCES colorconvert.cpp displayprofile.cpp displaytransform.cpp iccprofile.cpp qimagebridge.cpp standardspaces.cpp
    LINKS pixkiln_image Qt6::Gui)
pixkiln_link_packages(color lcms2)
pixkiln_vectorize(colorconvert.cpp)
