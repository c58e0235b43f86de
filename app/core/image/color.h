#pragma once

#include "core/base/matrix3.h"

#include <QByteArray>
#include <QString>

namespace pixkiln {

/// A color with straight (not premultiplied) alpha. Each channel runs from 0 to 1.
struct Color {
    double r = 0, g = 0, b = 0, a = 1;

    /// Reads "#rrggbb" or "#rrggbbaa".
    static std::optional<Color> fromText(const QString &text);
    QString toText() const;
    bool operator==(const Color &) const = default;
};

/// Maps a stored value v to linear light, like ICC's parametric curve of type 3: (a v + b) ^ gamma for v >= d, and c v
/// below d. Negative values are mirrored. The default is the sRGB curve.
struct TransferCurve {
    double gamma = 2.4, a = 1 / 1.055, b = 0.055 / 1.055, c = 1 / 12.92, d = 0.04045;

    static TransferCurve power(double gamma) { return {gamma, 1, 0, 0, 0}; }
    /// The camera curve of Rec. 709, which Rec. 2020 has too.
    static TransferCurve rec709() { return {1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081}; }
    bool isLinear() const { return gamma == 1 && a == 1 && b == 0 && d == 0; }
    double toLinear(double value) const;
    double fromLinear(double light) const;
    bool operator==(const TransferCurve &) const = default;
};

/// An RGB space made of one curve and a matrix. The default is sRGB.
struct ColorSpace {
    QString name = QStringLiteral("sRGB");
    TransferCurve curve;
    /// Linear RGB to XYZ under D50, as in an ICC profile.
    Matrix3 toXyz{{0.4360747, 0.3850649, 0.1430804, 0.2225045, 0.7168786, 0.0606169, 0.0139322, 0.0971045, 0.7141733}};
    /// The profile to export with; empty for an untagged picture.
    QByteArray icc;

    /// Linear sRGB to this space's linear RGB.
    Matrix3 fromLinearSrgb() const;
    Color fromSrgb(const Color &color) const;
    Color toSrgb(const Color &color) const;
    bool operator==(const ColorSpace &) const = default;
};

/// Whether two RGB-to-XYZ matrices differ by no more than the rounding in ICC profiles.
bool samePrimaries(const Matrix3 &a, const Matrix3 &b);
/// Whether equal pixel values mean the same color in both spaces.
bool sameColors(const ColorSpace &a, const ColorSpace &b);

} // namespace pixkiln
