#include "editor/preview/histogram.h"

#include <QRgb>

namespace pixkiln {

Histogram histogramOf(const Image &image)
{
    Histogram histogram;
    if (image.isNull())
        return histogram;
    Q_ASSERT(image.depth() == Depth::Bits8);

    constexpr double enoughPixels = 130'000;
    const int step = std::max(1, int(std::lround(std::sqrt(double(image.width()) * image.height() / enoughPixels))));
    for (int y = 0; y < image.height(); y += step) {
        const auto *row = reinterpret_cast<const QRgb *>(image.row(y));
        for (int x = 0; x < image.width(); x += step) {
            const QRgb pixel = row[x];
            if (qAlpha(pixel) == 0)
                continue;
            const int r = qRed(pixel), g = qGreen(pixel), b = qBlue(pixel);
            ++histogram.red[r];
            ++histogram.green[g];
            ++histogram.blue[b];
            ++histogram.gray[(299 * r + 587 * g + 114 * b + 500) / 1000];
            const int brightest = std::max({r, g, b});
            histogram.shadowsClipped += brightest == 0;
            histogram.highlightsClipped += brightest == 255;
            ++histogram.pixels;
        }
    }
    return histogram;
}

} // namespace pixkiln
