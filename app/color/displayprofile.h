#pragma once

#include "core/image/image.h"

namespace pixkiln {

/// What a display's ICC profile says, as plain values. The default is sRGB.
struct DisplayProfile {
    /// The table's entries fall on every fifth 8-bit level.
    static constexpr int tableSide = 52;

    /// The display's own space, or the nearest to it that a matrix and one curve can describe.
    ColorSpace space;
    /// Null if `space` says it all. Otherwise the display's values for a cube of colors in `space`, at 16 bits: a row
    /// for each blue, along which red changes faster than green.
    Image table;

    bool operator==(const DisplayProfile &other) const
    {
        return space == other.space && table.id() == other.table.id();
    }
};

/// Parses `icc`, so it is for the decoder; others call readDisplayProfile().
Result<DisplayProfile> interpretDisplayProfile(const QByteArray &icc);

} // namespace pixkiln
