pixkiln_layer(pipeline PCH gui
    SOURCES decoding.cpp detect.cpp encoding.cpp hdr.cpp interpret.cpp
    LINKS pixkiln_codecs)
