#pragma once

#include "support/reference.h"
#include "support/support.h"

#include <QColor>
#include <QImage>

namespace pixkiln::test {

/// In degrees.
inline double hueOf(const Color &color)
{
    return 360 * QColor::fromRgbF(float(color.r), float(color.g), float(color.b)).hsvHueF();
}

/// An sRGB photo of the corpus.
inline reference::Picture corpusPhoto(const QString &name)
{
    const QImage photo(corpusPath(name));
    return {photo.size(), [&](int x, int y) {
                const QRgb pixel = photo.pixel(x, y);
                return Color{qRed(pixel) / 255., qGreen(pixel) / 255., qBlue(pixel) / 255.};
            }};
}

/// From 1 to 24.
inline reference::Picture kodakPhoto(int number)
{
    return corpusPhoto(QStringLiteral("reference/kodak/kodim%1.png").arg(number, 2, 10, QChar('0')));
}

} // namespace pixkiln::test
