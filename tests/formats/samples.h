#pragma once

#include "core/image/image.h"

#include <QList>
#include <QMap>
#include <QRect>

#include <functional>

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

/// An uncompressed OpenEXR file of one pixel, with these channels of floats.
QByteArray exrFile(const QMap<QByteArray, float> &channels);

/// An AVIF or HEIC file with EXIF, changed so that the EXIF refers to two items, as iOS 18 has it.
QByteArray withDoubleReference(QByteArray heif);

/// What a sensor with sRGB's primaries has seen, and what its camera recorded.
struct Shot {
    QSize size;
    std::function<Color(int x, int y)> light; ///< Linear. The sensor is full where this, times `neutral`, is 1.
    Color neutral{1, 1, 1};                   ///< The sensor's response to gray.
    int orientation = 1;
    QByteArray pattern = "RGGB"; ///< The filters of a square, row by row. Empty if each pixel has all three colors.
    QRect crop;
    double baselineExposure = 0;
    int iso = 100;
    QList<float> shading; ///< Gains for the four corners, row by row.
};
QByteArray dngFile(const Shot &shot);
/// A shot of an sRGB photo in daylight, with half a stop to spare.
QByteArray dngOf(const Image &photo);
/// A shot of `left` and `right` in the two halves of the frame.
QByteArray dngFile(QSize size, const Color &left, const Color &right, const Color &neutral, int orientation);

} // namespace pixkiln::test
