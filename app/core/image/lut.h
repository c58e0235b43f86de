#pragma once

#include "core/image/image.h"

#include <vector>

namespace pixkiln {

/// A color look-up table: a curve for each channel, then a cube. Either may be empty.
struct Lut {
    using Rgb = std::array<float, 3>;
    struct Table {
        int size = 0; ///< Entries of a curve, or of one side of a cube.
        Rgb low{0, 0, 0}, high{1, 1, 1};
        std::vector<Rgb> entries; ///< In a cube, red changes fastest.
    };
    Table shaper;
    Table cube;
};

/// Packs `lut` into an image of float pixels for upload to the device, where `apply_lut` in the kernel header reads it.
Result<Image> packLut(const Lut &lut);

} // namespace pixkiln
