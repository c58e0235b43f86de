#pragma once

#include "formats/codecs/codec.h"

namespace pixkiln {

/// Converts `decoded.image` in place to RGB with straight alpha, in a matrix-based color space. Sets the image's color
/// space and opacity flag. Adds a notice if the colors were converted, the profile was ignored or bad values were
/// mended.
Result<> interpretColors(Decoded &decoded);

/// Completes `decoded`'s orientation, resolution and IPTC records from its EXIF, and holds the metadata to its limits.
void interpretMetadata(Decoded &decoded);

} // namespace pixkiln
