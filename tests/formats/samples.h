#pragma once

#include "core/image/color.h"

#include <QSize>

// Files that tests put together themselves, where no other program at hand writes them.

namespace pixkiln::test {

enum class Profile { Srgb, AdobeRgb, DisplayP3, Linear, SampledCurve, CurvePerChannel, Gray18 };

/// An ICC profile, made by LittleCMS.
QByteArray iccProfile(Profile profile);

/// An uncompressed TIFF file of one row of RGBA floats with premultiplied alpha.
QByteArray premultipliedFloatTiff(const QList<float> &samples);

/// A DNG file from a Bayer sensor with sRGB's primaries that has seen `left` and `right`, in linear light, in the two
/// halves of its frame, under a light that the camera recorded as `neutral`.
QByteArray dngFile(QSize size, const Color &left, const Color &right, const Color &neutral, int orientation);

} // namespace pixkiln::test
