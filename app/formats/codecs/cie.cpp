#include "formats/codecs/cie.h"

#include "color/colorconvert.h"
#include "core/base/text.h"

namespace pixkiln {
namespace {

/// `toRelative` turns a pixel into X, Y and Z, each divided by that of white. Those are linear RGB values for the
/// primaries at the corners of the chromaticity diagram.
Result<> convert(Decoded &decoded, const QString &from, QPointF white, const ColorSpace &to, Depth depth,
                 const std::function<void(Rgba &)> &toRelative)
{
    const auto relative = makeSpace(from, {{1, 0}, {0, 1}, {0, 0}, white}, TransferCurve::power(1));
    if (!relative)
        return fail(Error::Kind::Damaged, Text::tr("its white point makes no sense"));
    const MatrixTransform transform(*relative, to);
    PK_TRY(image, mapRows(decoded.image, depth, [&](std::span<Rgba> pixels) {
               std::ranges::for_each(pixels, toRelative);
               transform.apply(pixels);
           }));
    decoded.image = image;
    decoded.icc.clear();
    decoded.space = to;
    decoded.notices.append(Text::tr("converted from %1 to %2").arg(from, to.name));
    return {};
}

} // namespace

Result<> convertFromLab(Decoded &decoded, QPointF white)
{
    const auto light = [](float root) {
        constexpr float knee = 6.f / 29;
        return root > knee ? root * root * root : 3 * knee * knee * (root - 4.f / 29);
    };
    return convert(decoded, "Lab", white, wideSpace(Depth::Bits16), Depth::Bits16, [&](Rgba &pixel) {
        const float y = (100 * pixel[0] + 16) / 116, a = 255 * pixel[1] - 128, b = 255 * pixel[2] - 128;
        pixel = {light(y + a / 500), light(y), light(y - b / 200), pixel[3]};
    });
}

Result<> convertFromXyz(Decoded &decoded, QPointF white)
{
    const auto x = float(white.x() / white.y()), z = float((1 - white.x() - white.y()) / white.y());
    return convert(decoded, "XYZ", white, linearSrgb(), Depth::Float, [&](Rgba &pixel) {
        pixel[0] /= x;
        pixel[2] /= z;
    });
}

} // namespace pixkiln
