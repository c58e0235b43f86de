#pragma once

#include "color/iccprofile.h"

// The color spaces that files name by number or by their chromaticities, instead of with a profile.

namespace pixkiln {

/// The numbers that ITU-T H.273 gives to primaries and transfer curves. PNG, AVIF, HEIC and JPEG XL use them.
struct CodePoints {
    static constexpr int rec709 = 1, rec2020 = 9, displayP3 = 12;
    static constexpr int linear = 8, srgbCurve = 13, pq = 16, hlg = 18;

    int primaries = rec709;
    int transfer = srgbCurve;

    bool isHdr() const { return transfer == pq || transfer == hlg; }
    bool operator==(const CodePoints &) const = default;
};

/// Unknown primaries count as sRGB's. So do the curves of video, as in browsers. HDR pictures are converted to sRGB's
/// curve.
ColorSpace spaceOf(const CodePoints &points);

/// The space that a file describes, with a profile unless it is sRGB. Nothing if the numbers make no sense.
std::optional<ColorSpace> statedSpace(const Primaries &primaries, const TransferCurve &curve);

/// The same with a plain gamma. Programs write sRGB's primaries and a gamma of 2.2 when they mean sRGB.
std::optional<ColorSpace> spaceWithGamma(const Primaries &primaries, double gamma);

/// The reverse: the chromaticities of a standard space, or else those that `space` has under D50.
Primaries primariesOf(const ColorSpace &space);

ColorSpace adobeRgb();

/// The working space for pictures whose own profile is not matrix-based. It is as wide as `depth` allows without
/// banding.
ColorSpace wideSpace(Depth depth);

} // namespace pixkiln
