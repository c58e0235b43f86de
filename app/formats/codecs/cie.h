#pragma once

#include "formats/codecs/codec.h"

// Filters expect red, green and blue, so a picture in one of the CIE's spaces is converted as it is read. Both
// functions replace `decoded.image`, set its space, and add a notice.

namespace pixkiln {

constexpr QPointF whiteD50(0.3457, 0.3585), whiteD65(0.3127, 0.3290), whiteE(1. / 3, 1. / 3);

/// The samples, from 0 to 1, stand for L* from 0 to 100, and for a* and b* from -128 to 127.
Result<> convertFromLab(Decoded &decoded, QPointF white);

/// The samples are floats. `white` is the chromaticity that becomes gray.
Result<> convertFromXyz(Decoded &decoded, QPointF white);

} // namespace pixkiln
