pixkiln_layer(meta PCH core
    SOURCES
        capturemark.cpp dng.cpp exif.cpp exported.cpp iptc.cpp makernote.cpp regions.cpp shooting.cpp tiffdirectory.cpp xmp.cpp
        xmpannotations.cpp xmptree.cpp
    LINKS pixkiln_formats)
pixkiln_link_packages(meta exempi-2.0)
