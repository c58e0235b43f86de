#pragma once

#include "core/image/image.h"

namespace pixkiln {

/// How many pixels have each 8-bit value. Fully transparent ones do not count.
struct Histogram {
    using Counts = std::array<int, 256>;

    Counts red{}, green{}, blue{}, gray{};
    int pixels = 0;
    int shadowsClipped = 0;    ///< Pixels with every channel at 0.
    int highlightsClipped = 0; ///< Pixels with some channel at 255.

    bool isEmpty() const { return pixels == 0; }
    bool operator==(const Histogram &) const = default;
};

/// Of an 8-bit picture. A large one is sampled on an even grid of about 130,000 pixels.
Histogram histogramOf(const Image &image);

} // namespace pixkiln
