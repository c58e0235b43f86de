#pragma once

#include "formats/codecs/codec.h"

// The PQ and HLG curves of ITU-R BT.2100. As BT.2408 advises, white is 203 cd/m², and HLG is shown with a peak of
// 1,000.

namespace pixkiln {

/// `image` as floats with the curve of its own color space, which go on above 1. Its samples have the curve `transfer`.
Result<Image> fromHdrCurve(const Image &image, int transfer);
/// The reverse for PQ, at 16 bits.
Result<Image> toPq(const Image &image);

/// The brightest light of a picture of floats, where white is 1. It is at least 1.
double peakOf(const Image &image);
/// Bends the light tones of `image` so that `peak` lands on white, as Adjust does. The result has 16 bits.
Result<Image> rolledOff(const Image &image, double peak);

} // namespace pixkiln
