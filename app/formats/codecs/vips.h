#pragma once

#include "formats/codecs/codec.h"

// The only code that calls libvips. The library is initialized when one of these functions is first used.

namespace pixkiln {

struct VipsLoading {
    const char *loader;     ///< Such as "gifload_buffer".
    bool truncated = false; ///< The caller has found that the file ends early.
    bool hasPages = false;  ///< Whether the loader's pages are pictures, rather than sizes of one.
    int bits = 0;        ///< The file's depth, if the loader fills up its samples with zeros instead of scaling them.
    bool isCmyk = false; ///< For a loader that cannot tell.
};

Result<Decoded> decodeWithVips(const VipsLoading &loading, const DecodeRequest &request);

/// `image` reduced to `size` with Lanczos 3, at the same depth.
Result<Image> shrink(const Image &image, QSize size);

/// A press profile for CMYK pictures that have none.
QByteArray fallbackCmykProfile();

QString vipsVersion();

} // namespace pixkiln
