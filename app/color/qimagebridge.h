#pragma once

#include "core/image/image.h"

#include <QImage>

namespace pixkiln {

/// Wraps the pixels of `image` without copying them. The QImage keeps them alive, and copies them before any write. Its
/// format matches the image's Depth. It carries no color space: see DisplayTransform.
QImage toQImage(const Image &image);

/// A copy of `picture`, such as one from the clipboard, in its own color space and at a depth that preserves its
/// precision.
Result<Image> fromQImage(const QImage &picture);

inline QColor toQColor(const Color &color)
{
    const auto limited = [](double value) { return float(std::clamp(value, 0., 1.)); };
    return QColor::fromRgbF(limited(color.r), limited(color.g), limited(color.b), limited(color.a));
}

} // namespace pixkiln
