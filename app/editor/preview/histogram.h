#pragma once

#include "core/image/image.h"

namespace pixkiln {

/// How many pixels have each 8-bit value. Fully transparent pixels do not count.
struct Histogram {
    using Counts = std::array<int, 256>;

    Counts red{}, green{}, blue{}, gray{};
    int pixels = 0;
    int shadowsClipped = 0;    ///< Pixels with every channel at 0.
    int highlightsClipped = 0; ///< Pixels with some channel at 255.

    bool isEmpty() const { return pixels == 0; }
    bool operator==(const Histogram &) const = default;
};

/// `image` must be 8-bit. A large picture is sampled on a regular grid of about 130,000 pixels.
Histogram histogramOf(const Image &image);

} // namespace pixkiln
