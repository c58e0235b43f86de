#pragma once

#include "formats/codecs/codec.h"

namespace pixkiln {

/// Turns `decoded.image`, in place, into RGB with straight alpha in a matrix space, and sets that space and whether it
/// is opaque. Adds a notice if the colors were converted, or the profile ignored.
Result<> interpretColors(Decoded &decoded);

/// Completes `decoded`'s orientation, resolution and IPTC records from its EXIF.
void interpretExif(Decoded &decoded);

} // namespace pixkiln
