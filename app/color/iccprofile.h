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

/// The space of an RGB profile that is a matrix and, within one 8-bit level, a single TransferCurve. Nothing for any
/// other profile.
std::optional<ColorSpace> matrixSpace(const QByteArray &icc);

/// The profile that `space` came with, or else one that describes it, always with the same bytes.
QByteArray profileOf(const ColorSpace &space);

/// A space with a profile. Nothing if the primaries span no colors.
std::optional<ColorSpace> makeSpace(const QString &name, const Primaries &primaries, const TransferCurve &curve);

/// The space of an untagged float picture.
ColorSpace linearSrgb();

/// Where pictures are edited whose own profile is not a matrix: a space that is as wide as `depth` can afford.
ColorSpace wideSpace(Depth depth);

/// A conversion between two profiles by LittleCMS, relative colorimetric with black point compensation.
class ProfileTransform
{
public:
    /// To the RGB profile `to`. Gray is read from a pixel's first sample; CMYK fills all four, in that order.
    static std::optional<ProfileTransform> create(const QByteArray &from, const QByteArray &to, Depth depth);

    /// Converts a row in place, and leaves each fourth sample as it is.
    void apply(uchar *row, int width) const;

private:
    std::shared_ptr<void> m_transform;
};

} // namespace pixkiln
