pixkiln_layer(codecs PCH gui
    SOURCES
        bmp.cpp boxes.cpp cie.cpp codec.cpp deflate.cpp exr.cpp gainmap.cpp gif.cpp heif.cpp heifboxes.cpp ico.cpp jpeg2000.cpp
        jpegread.cpp jpegwrite.cpp jpegxl.cpp libraries.cpp netpbm.cpp openraster.cpp pngread.cpp pngwrite.cpp psd.cpp
        radiance.cpp raw.cpp rawsensor.cpp svg.cpp tga.cpp tiffread.cpp tiffsamples.cpp tiffsniff.cpp tiffwrite.cpp vips.cpp
        webp.cpp
    LINKS pixkiln_meta)
pixkiln_link_packages(codecs lcms2 libheif libjpeg libjxl libjxl_threads libpng libraw_r librsvg-2.0>=2.52 libtiff-4>=4.5
    libwebp libwebpdemux libwebpmux OpenEXR quazip1-qt6 vips zlib)
pixkiln_vectorize(pngwrite.cpp rawsensor.cpp tiffwrite.cpp)
