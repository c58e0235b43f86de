# This layer only talks to pixkiln-decode. The three below it are linked into that program alone.
pixkiln_layer(formats PCH gui
    SOURCES
        annotations.cpp xmpfile.cpp
        assetcache.cpp decoder.cpp exportoptions.cpp exportrender.cpp lightroom.cpp messages.cpp metadata.cpp outputnames.cpp
        picturefiles.cpp reader.cpp recipefile.cpp textfields.cpp writer.cpp luts/cube.cpp luts/lutfile.cpp luts/threedl.cpp
    LINKS pixkiln_color pixkiln_request)

foreach(layer meta codecs pipeline)
    add_subdirectory(${layer})
endforeach()
