#pragma once

#include "formats/codecs/codec.h"

// The only code that calls libvips. The library is initialized when one of these functions is first used.

namespace pixkiln {

/// Decodes with the libvips loader of that name, such as "tiffload_buffer". The caller has found out whether the file
/// is `truncated`, and whether it is a `tiled` TIFF.
Result<Decoded> decodeWithVips(const char *loader, const DecodeRequest &request, bool truncated, bool tiled = false);

/// `image` reduced to `size` with Lanczos 3, at the same depth.
Result<Image> shrink(const Image &image, QSize size, const std::stop_token &stop);

/// A press profile for CMYK pictures that have none.
QByteArray fallbackCmykProfile();

} // namespace pixkiln
