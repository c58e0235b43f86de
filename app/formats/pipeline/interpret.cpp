#include "formats/pipeline/interpret.h"

#include "color/colorconvert.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"
#include "formats/pipeline/hdr.h"

#include <atomic>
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

/// No scene has such values, and sums of them overflow or lose all precision.
bool isBad(float value)
{
    return !(std::abs(value) < 1e12f);
}

/// A filter would spread one NaN over all that it reaches. This gives each bad sample the mean of its good neighbors,
/// and returns how many pixels had one.
qint64 mendBadValues(Image &image)
{
    const auto row = [&](int y) { return std::span(reinterpret_cast<Rgba *>(image.row(y)), size_t(image.width())); };
    const auto hasBad = [](const Rgba &pixel) { return std::ranges::any_of(pixel, isBad); };
    std::atomic<qint64> count = 0;
    forEachBand(image, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            count += std::ranges::count_if(row(y), hasBad);
    });
    for (int y = 0; count > 0 && y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            for (size_t channel = 0; channel < 4; ++channel) {
                if (!isBad(row(y)[x][channel]))
                    continue;
                float sum = 0, good = 0;
                for (const QPoint &other : {QPoint(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                    if (QRect({}, image.size()).contains(other) && !isBad(row(other.y())[other.x()][channel]))
                        sum += row(other.y())[other.x()][channel], ++good;
                }
                row(y)[x][channel] = good > 0 ? sum / good : float(channel == 3);
            }
        }
    }
    return count;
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

/// The picture is edited in sRGB, with enough bits that an export can go back to the very levels that the file had.
bool applyGrayProfile(Decoded &decoded)
{
    const Depth depth = decoded.image.depth();
    if (depth == Depth::Float)
        return convert(decoded, decoded.icc, linearSrgb());
    const Result<Image> converted = convertGray(decoded.image, decoded.icc, profileOf({}), Depth::Bits16);
    if (!converted)
        return false;
    decoded.image = *converted;
    decoded.image.setColorSpace({});
    decoded.metadata.grayProfile = decoded.icc;
    decoded.metadata.depth = depth;
    return true;
}

/// What a file without a profile says about its colors.
ColorSpace spaceWithoutProfile(const Decoded &decoded)
{
    const ColorSpace untagged = untaggedSpace(decoded.image.depth());
    if (decoded.space) // Where a file says what would be assumed anyway, its export needs no profile.
        return sameColors(*decoded.space, untagged) ? untagged : *decoded.space;
    const bool isAdobeRgb = decoded.model == ColorModel::Rgb && decoded.image.depth() != Depth::Float
                            && Exif::read(decoded.metadata.exif).marksAdobeRgb();
    return isAdobeRgb ? adobeRgb() : untagged;
}

/// Leaves out what would not fit in a message to the editor.
void limitMetadata(Decoded &decoded)
{
    Metadata &metadata = decoded.metadata;
    const auto tell = [&](const QString &name) {
        decoded.notices.append(Text::tr("its %1 is larger than the limit of %2 MB, and was left out")
                                   .arg(name)
                                   .arg(limits::metadataBytes >> 20));
    };
    for (const auto &[bytes, name] : {std::pair(&metadata.exif, QString("EXIF")),
                                      {&metadata.xmp, "XMP"},
                                      {&metadata.iptc, "IPTC"},
                                      {&decoded.icc, Text::tr("color profile")}}) {
        if (bytes->size() > limits::metadataBytes) {
            bytes->clear();
            tell(name);
        }
    }
    qsizetype count = 0, bytes = 0;
    if (metadata.texts.removeIf([&](const TextEntry &entry) {
            return ++count > limits::metadataTexts || (bytes += entry.text.size()) > limits::metadataBytes;
        }))
        decoded.notices.append(Text::tr("it has more text than the limit, so some was left out"));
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
        return applyGrayProfile(decoded);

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
    if (const qint64 mended = image.depth() == Depth::Float ? mendBadValues(image) : 0; mended > 0)
        decoded.notices.append(
            Text::tr("values that are infinite or not a number were replaced from their neighbors, in %1 of its pixels")
                .arg(mended));
    image.setColorSpace(decoded.hdr.isHdr() ? spaceOf(decoded.hdr) : spaceWithoutProfile(decoded));
    decoded.metadata.isGray = decoded.model == ColorModel::Gray;
    if (decoded.hdr.isHdr()) {
        PK_TRY(light, fromHdrCurve(image, decoded.hdr.transfer));
        decoded.pager = {};
        image = light;
        decoded.icc.clear();
        decoded.capture.kind = Capture::Kind::Hdr;
    }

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

void interpretMetadata(Decoded &decoded)
{
    limitMetadata(decoded);
    Metadata &metadata = decoded.metadata;
    auto reader = TiffReader::open(metadata.exif);
    const TiffDirectory fields = reader ? reader->directory(reader->firstOffset()) : TiffDirectory();
    const quint64 stated = fields.number(tag::Orientation);
    const int orientation = stated >= 1 && stated <= 8 ? int(stated) : 0;
    // Regions refer to the stored picture, also where a codec has turned it already.
    metadata.orientation = decoded.orientation > 1 ? decoded.orientation : std::max(orientation, 1);
    if (decoded.orientation == 0)
        decoded.orientation = orientation;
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
