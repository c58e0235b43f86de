#pragma once

#include "formats/codecs/codec.h"

namespace pixkiln {

/// How a TIFF file stores its pixels, once libtiff has unpacked them.
struct TiffSamples {
    quint16 bits = 1, count = 1; ///< Bits in a sample, and samples in a pixel.
    quint16 format = 1, photometric = 0;
    bool isPlanar = false;
    int alpha = -1; ///< Which sample it is, if any.
    std::vector<std::array<quint16, 3>> palette;

    /// How many of a pixel's samples are its color.
    int colors() const;
    ColorModel model() const;
    Depth depth() const;
    bool isLab() const;
    Result<> checkSupported() const;

    /// Fills row `y` from its samples, which are in one plane, or in one for each sample of a pixel.
    void putRow(std::span<const uchar *const> planes, Decoded &decoded, int y) const;
};

} // namespace pixkiln
