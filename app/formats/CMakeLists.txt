pkg_check_modules(Codecs REQUIRED
    lcms2 libheif libjpeg libjxl libjxl_threads libpng libraw_r libwebp libwebpdemux libwebpmux vips zlib)

pixkiln_layer(formats PCH gui
    SOURCES
        assetcache.cpp atomicfile_posix.cpp colorconvert.cpp cube.cpp displaytransform.cpp outputnames.cpp pixels.cpp
        profile.cpp qimagebridge.cpp reader.cpp recipefile.cpp writer.cpp
        codecs/bmp.cpp codecs/codec.cpp codecs/deflate.cpp codecs/detect.cpp codecs/gif.cpp codecs/heif.cpp
        codecs/interpret.cpp codecs/jpegread.cpp codecs/jpegwrite.cpp codecs/jpegxl.cpp codecs/pngread.cpp
        codecs/pngwrite.cpp codecs/raw.cpp codecs/tiffread.cpp codecs/tiffwrite.cpp codecs/vips.cpp codecs/webp.cpp
        meta/exif.cpp meta/exported.cpp meta/iptc.cpp meta/tiffdirectory.cpp meta/xmp.cpp
    LINKS pixkiln_core Qt6::Gui Threads::Threads)

# The codecs' compiler flags would not match the precompiled header's, and none of them is needed.
target_include_directories(pixkiln_formats SYSTEM PRIVATE ${Codecs_INCLUDE_DIRS})
target_link_libraries(pixkiln_formats PRIVATE ${Codecs_LINK_LIBRARIES})

# These hold the loops over pixels, which want vectorizing.
if(NOT MSVC)
    set_source_files_properties(colorconvert.cpp pixels.cpp codecs/pngwrite.cpp codecs/tiffwrite.cpp
        PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
