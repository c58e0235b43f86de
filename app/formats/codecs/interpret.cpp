#include "formats/codecs/interpret.h"

#include "core/base/text.h"
#include "formats/codecs/vips.h"
#include "formats/meta/iptc.h"
#include "formats/meta/tiffdirectory.h"

#include <cstring>

namespace pixkiln {
namespace {

void unpremultiply(Image &image)
{
    forEachBand(image, [&](int top, int bottom) {
        std::vector<Rgba> pixels(image.width());
        for (int y = top; y < bottom; ++y) {
            loadRow(image, y, pixels);
            for (auto &[r, g, b, a] : pixels) {
                if (a > 0)
                    r /= a, g /= a, b /= a;
            }
            storeRow(pixels, image, y);
        }
    });
}

/// After conversion from CMYK, overwrites the black (fourth) sample of each pixel in row `y` with alpha.
void restoreAlpha(Decoded &decoded, int y)
{
    const size_t size = bytesPerSample(decoded.image.depth()), width = decoded.image.width();
    uchar *alpha = decoded.image.row(y) + 3 * size;
    for (size_t x = 0; x < width; ++x, alpha += 4 * size) {
        if (decoded.cmykAlpha.empty())
            std::memset(alpha, 0xff, size);
        else
            std::memcpy(alpha, &decoded.cmykAlpha[(y * width + x) * size], size);
    }
}

bool convert(Decoded &decoded, const QByteArray &icc, const ColorSpace &space)
{
    Image &image = decoded.image;
    const auto transform = ProfileTransform::create(icc, profileOf(space), image.depth());
    if (!transform)
        return false;
    forEachBand(image, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            transform->apply(image.row(y), image.width());
            if (decoded.model == ColorModel::Cmyk)
                restoreAlpha(decoded, y);
        }
    });
    image.setColorSpace(space);
    return true;
}

ColorSpace untaggedSpace(Depth depth)
{
    return depth == Depth::Float ? linearSrgb() : ColorSpace();
}

bool applyProfile(Decoded &decoded)
{
    const std::optional<ColorModel> model = profileModel(decoded.icc);
    if (model != decoded.model && !(model == ColorModel::Rgb && decoded.model == ColorModel::Gray))
        return false;
    if (const auto space = matrixSpace(decoded.icc)) {
        decoded.image.setColorSpace(*space);
        return true;
    }
    if (model == ColorModel::Gray)
        return convert(decoded, decoded.icc, untaggedSpace(decoded.image.depth()));

    const ColorSpace space = wideSpace(decoded.image.depth());
    if (!convert(decoded, decoded.icc, space))
        return false;
    decoded.notices.append((model == ColorModel::Cmyk ? Text::tr("converted from CMYK to %1")
                                                      : Text::tr("converted from its table-based profile to %1"))
                               .arg(space.name));
    return true;
}

} // namespace

Result<> interpretColors(Decoded &decoded)
{
    Image &image = decoded.image;
    if (decoded.premultiplied && decoded.model != ColorModel::Cmyk)
        unpremultiply(image);
    image.setColorSpace(untaggedSpace(image.depth()));

    if (decoded.icc.isEmpty() || !applyProfile(decoded)) {
        if (!decoded.icc.isEmpty())
            decoded.notices.append(Text::tr("its color profile is damaged or not for such pixels, and was ignored"));
        if (decoded.model == ColorModel::Cmyk) {
            if (!convert(decoded, fallbackCmykProfile(), {}))
                return fail(Error::Kind::Unsupported, Text::tr("it is CMYK, and has no color profile"));
            decoded.notices.append(
                Text::tr("converted from CMYK to sRGB with a general press profile, as it has none"));
        }
    }
    image.setKnownOpaque(false);
    image.setKnownOpaque((!decoded.hasAlpha && !decoded.truncated) || isOpaque(image));
    return {};
}

void interpretExif(Decoded &decoded)
{
    Metadata &metadata = decoded.metadata;
    auto reader = TiffReader::open(metadata.exif);
    const TiffDirectory fields = reader ? reader->directory(reader->firstOffset()) : TiffDirectory();
    if (decoded.orientation == 0)
        decoded.orientation = int(fields.number(tag::Orientation, 1));
    if (metadata.iptc.isEmpty())
        metadata.iptc = iptcRecords(fields.bytes(tag::Iptc));

    constexpr quint64 inch = 2, centimeter = 3;
    const quint64 unit = fields.number(tag::ResolutionUnit, inch);
    const double perUnit = unit == inch ? 1 : unit == centimeter ? 2.54 : 0;
    if (fields.fraction(tag::XResolution) * perUnit > 0) {
        metadata.pixelsPerInchX = fields.fraction(tag::XResolution) * perUnit;
        metadata.pixelsPerInchY = fields.fraction(tag::YResolution) * perUnit;
    }
    if (turnsSideways(decoded.orientation))
        std::swap(metadata.pixelsPerInchX, metadata.pixelsPerInchY);
}

} // namespace pixkiln
