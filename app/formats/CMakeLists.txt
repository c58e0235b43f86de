pixkiln_layer(formats PCH gui
    SOURCES
        assetcache.cpp cube.cpp outputnames.cpp reader.cpp recipefile.cpp writer.cpp
        codecs/bmp.cpp codecs/codec.cpp codecs/deflate.cpp codecs/detect.cpp codecs/gif.cpp codecs/heif.cpp
        codecs/interpret.cpp codecs/jpegread.cpp codecs/jpegwrite.cpp codecs/jpegxl.cpp codecs/pngread.cpp
        codecs/pngwrite.cpp codecs/raw.cpp codecs/tiffread.cpp codecs/tiffwrite.cpp codecs/vips.cpp codecs/webp.cpp
        meta/exif.cpp meta/exported.cpp meta/iptc.cpp meta/tiffdirectory.cpp meta/xmp.cpp
    LINKS pixkiln_color pixkiln_recipe)
pixkiln_link_packages(formats libheif libjpeg libjxl libjxl_threads libpng libraw_r libwebp libwebpdemux libwebpmux vips zlib)
pixkiln_vectorize(codecs/pngwrite.cpp codecs/tiffwrite.cpp)
