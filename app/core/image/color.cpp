#include "core/image/color.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

Color convert(const Color &color, const TransferCurve &from, const Matrix3 &matrix, const TransferCurve &to)
{
    if (from == to && matrix == Matrix3())
        return color;
    const auto [r, g, b] = matrix * std::array{from.toLinear(color.r), from.toLinear(color.g), from.toLinear(color.b)};
    return {to.fromLinear(r), to.fromLinear(g), to.fromLinear(b), color.a};
}

} // namespace

std::optional<Color> Color::fromText(const QString &text)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern("#([0-9a-fA-F]{2}){3,4}"));
    if (!form.match(text).hasMatch())
        return std::nullopt;
    const auto channel = [&](int index) { return text.mid(1 + 2 * index, 2).toInt(nullptr, 16) / 255.0; };
    return Color{channel(0), channel(1), channel(2), text.size() == 9 ? channel(3) : 1};
}

QString Color::toText() const
{
    const auto hex = [](double value) { return QString::asprintf("%02x", qRound(std::clamp(value, 0., 1.) * 255)); };
    return '#' + hex(r) + hex(g) + hex(b) + (hex(a) == "ff" ? QString() : hex(a));
}

double TransferCurve::toLinear(double value) const
{
    const double size = std::abs(value);
    return std::copysign(size < d ? c * size : std::pow(std::max(a * size + b, 0.), gamma), value);
}

double TransferCurve::fromLinear(double light) const
{
    const double size = std::abs(light);
    return std::copysign(size < c * d ? size / c : (std::pow(size, 1 / gamma) - b) / a, light);
}

Matrix3 ColorSpace::fromLinearSrgb() const
{
    // sRGB profiles round the primaries in different ways. Treat them all as exact sRGB, so that #ff0000 stays pure
    // red.
    const Matrix3 srgb = ColorSpace().toXyz;
    if (std::ranges::equal(toXyz.m, srgb.m, [](double a, double b) { return std::abs(a - b) < 1e-3; }))
        return {};
    return toXyz.inverted().value_or(Matrix3()) * srgb;
}

Color ColorSpace::fromSrgb(const Color &color) const
{
    return convert(color, {}, fromLinearSrgb(), curve);
}

Color ColorSpace::toSrgb(const Color &color) const
{
    return convert(color, curve, fromLinearSrgb().inverted().value_or(Matrix3()), {});
}

bool samePrimaries(const Matrix3 &a, const Matrix3 &b)
{
    return std::ranges::equal(a.m, b.m, [](double x, double y) { return std::abs(x - y) < 5e-4; });
}

bool sameColors(const ColorSpace &a, const ColorSpace &b)
{
    return a.curve == b.curve && samePrimaries(a.toXyz, b.toXyz);
}

} // namespace pixkiln
