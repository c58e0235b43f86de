#pragma once

#include "core/image/color.h"

#include <QList>
#include <QSize>

// Files that tests put together themselves, where no other program at hand writes them.

namespace pixkiln::test {

enum class Profile { Srgb, AdobeRgb, DisplayP3, Linear, SampledCurve, CurvePerChannel, Gray18 };

/// An ICC profile, made by LittleCMS.
QByteArray iccProfile(Profile profile);

/// An uncompressed TIFF file of one row of RGBA floats with premultiplied alpha.
QByteArray premultipliedFloatTiff(const QList<float> &samples);

/// An uncompressed TIFF file of one row, with these samples in each pixel.
struct TiffLayout {
    int width = 1, samples = 3, bits = 8;
    int format = 1;      ///< 1 unsigned, 2 signed, 3 floats.
    int photometric = 2; ///< 0 gray from white, 1 gray from black, 2 RGB, 8 Lab.
    QList<qint64> extraSamples;
};
QByteArray plainTiff(const TiffLayout &layout, const QByteArray &row);

/// `png` with one more chunk after its header.
QByteArray withChunk(const QByteArray &png, const QByteArray &type, const QByteArray &content);
/// A PNG file of 4 × 4 pixels of one 8-bit color, without any chunk about color.
QByteArray flatPng(int red, int green, int blue);

/// A Photoshop document of 8-bit RGB with one more channel, which holds `pixel` once. Its count of layers is negative
/// if that channel is `transparency`.
QByteArray psdFile(const QByteArray &pixel, bool transparency, bool hasMergedPicture = true);

/// An AVIF or HEIC file with EXIF, changed so that the EXIF refers to two items, as iOS 18 has it.
QByteArray withDoubleReference(QByteArray heif);

/// A DNG file from a Bayer sensor with sRGB's primaries that has seen `left` and `right`, in linear light, in the two
/// halves of its frame, under a light that the camera recorded as `neutral`.
QByteArray dngFile(QSize size, const Color &left, const Color &right, const Color &neutral, int orientation);

} // namespace pixkiln::test
