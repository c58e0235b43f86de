pixkiln_layer(base PCH core
    SOURCES jsonreader.cpp matrix3.cpp text.cpp
    LINKS Qt6::Core tl::expected)
