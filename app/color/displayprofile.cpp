#include "color/displayprofile.h"

#include "color/iccprofile.h"
#include "core/base/text.h"

namespace pixkiln {
namespace {

/// The space with the display's full red, green and blue, and a curve that most displays are near. In it the table
/// changes little, and what the display cannot show is clipped before the table rather than between its entries.
std::optional<ColorSpace> nearestSpace(const QByteArray &icc)
{
    // In floats, colors outside sRGB are not clipped.
    const auto transform = ProfileTransform::create(icc, profileOf(linearSrgb()), Depth::Float);
    if (!transform)
        return {};
    std::array<std::array<float, 4>, 3> corners{{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}}};
    transform->apply(reinterpret_cast<uchar *>(corners.data()), corners.size());
    Matrix3 toSrgb;
    for (size_t entry = 0; entry < toSrgb.m.size(); ++entry)
        toSrgb.m[entry] = corners[entry % 3][entry / 3];
    const std::optional<Matrix3> fromSrgb = toSrgb.inverted();
    if (!fromSrgb)
        return {};
    // A measured display's white is not quite the sum of its primaries, so scale them until it is.
    const auto [red, green, blue] = *fromSrgb * std::array{1., 1., 1.};
    return ColorSpace{.name = Text::tr("Display"),
                      .curve = TransferCurve::power(2.2),
                      .toXyz = ColorSpace().toXyz * toSrgb * Matrix3{{red, 0, 0, 0, green, 0, 0, 0, blue}}};
}

} // namespace

Result<DisplayProfile> interpretDisplayProfile(const QByteArray &icc)
{
    if (const std::optional<ColorSpace> space = matrixSpace(icc))
        return DisplayProfile{*space};
    const auto space = profileModel(icc) == ColorModel::Rgb ? nearestSpace(icc) : std::nullopt;
    const auto transform = space ? ProfileTransform::create(profileOf(*space), icc, Depth::Bits16) : std::nullopt;
    if (!space || !transform)
        return fail(Error::Kind::Damaged, Text::tr("not an ICC profile of an RGB display"));

    constexpr int side = DisplayProfile::tableSide;
    PK_TRY(table, Image::create({side * side, side}, Depth::Bits16));
    const auto level = [](int index) { return double(index) / (side - 1); };
    for (int blue = 0; blue < side; ++blue) {
        for (int x = 0; x < table.width(); ++x)
            table.setPixel(x, blue, {level(x % side), level(x / side), level(blue)});
        transform->apply(table.row(blue), table.width());
    }
    return DisplayProfile{*space, table};
}

} // namespace pixkiln
