pixkiln_layer(meta PCH core
    SOURCES
        dng.cpp exif.cpp exported.cpp iptc.cpp makernote.cpp regions.cpp shooting.cpp tiffdirectory.cpp xmp.cpp xmptree.cpp
    LINKS pixkiln_formats)
