#pragma once

#include "core/image/image.h"

namespace pixkiln {

/// The chromaticities, x and y, of an RGB space.
struct Primaries {
    QPointF red, green, blue, white;
};

/// What the first channels of a picture mean before its profile is applied.
enum class ColorModel { Rgb, Gray, Cmyk };

/// The model that a profile describes; nothing if it is damaged or of some other kind.
std::optional<ColorModel> profileModel(const QByteArray &icc);

/// Whether the curve rises from black to about 1 and the matrix has an inverse, so that converting gives finite
/// numbers.
bool isUsable(const ColorSpace &space);

/// The ColorSpace of an RGB profile that consists of a matrix and curves that match a single TransferCurve to within
/// one 8-bit level. Nothing for any other profile.
std::optional<ColorSpace> matrixSpace(const QByteArray &icc);

/// The profile that `space` came with, or else a generated profile. Equal spaces always generate the same bytes.
QByteArray profileOf(const ColorSpace &space);

/// A profile for gray pictures with this curve. Equal curves give the same bytes.
QByteArray grayProfileOf(const TransferCurve &curve);

/// A color space, with its ICC profile filled in. Nothing if the primaries are degenerate.
std::optional<ColorSpace> makeSpace(const QString &name, const Primaries &primaries, const TransferCurve &curve);

/// The space of an untagged float picture.
ColorSpace linearSrgb();

/// A conversion between two profiles by LittleCMS, relative colorimetric with black point compensation.
class ProfileTransform
{
public:
    /// `to` must be an RGB or gray profile. Gray is a pixel's first sample in memory; CMYK input fills all four, in
    /// that order.
    static std::optional<ProfileTransform> create(const QByteArray &from, const QByteArray &to, Depth depth);

    /// Converts a row in place, and leaves each fourth sample as it is.
    void apply(uchar *row, int width) const;

private:
    std::shared_ptr<void> m_transform;
};

} // namespace pixkiln
