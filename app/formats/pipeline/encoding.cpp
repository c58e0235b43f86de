#include "formats/pipeline/encoding.h"

#include "color/colorconvert.h"
#include "core/base/text.h"
#include "formats/codecs/gainmap.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exported.h"
#include "formats/pipeline/hdr.h"

namespace pixkiln {
namespace {

Result<Image> flattened(const Image &image, const Color &srgbBackground)
{
    const Color color = image.colorSpace().fromSrgb(srgbBackground);
    const std::array background{float(color.r), float(color.g), float(color.b)};
    PK_TRY(result, mapRows(image, image.depth(), [&](std::span<Rgba> pixels) {
               for (Rgba &pixel : pixels) {
                   const float alpha = std::clamp(std::exchange(pixel[3], 1.f), 0.f, 1.f);
                   for (size_t channel = 0; channel < 3; ++channel)
                       pixel[channel] = std::lerp(background[channel], pixel[channel], alpha);
               }
           }));
    result.setKnownOpaque(true);
    return result;
}

/// Gives back the crispness that shrinking takes: an unsharp mask of 3 × 3 pixels, on brightness alone. Little of it
/// goes beyond the darkest and the lightest of those pixels, so there are no halos.
Result<Image> sharpened(const Image &image, float amount)
{
    Result<Image> result = mapRows(image, image.depth(), {});
    PK_CHECK(result);
    const int width = image.width();
    const auto grayOf = [](const Rgba &pixel) { return 0.299f * pixel[0] + 0.587f * pixel[1] + 0.114f * pixel[2]; };
    forEachBand(image, [&](int top, int bottom) {
        std::vector<std::vector<Rgba>> rows(3, std::vector<Rgba>(width));
        for (int y = top; y < bottom; ++y) {
            for (int row = 0; row < 3; ++row)
                loadRow(image, std::clamp(y + row - 1, 0, image.height() - 1), rows[row]);
            std::vector<Rgba> pixels = rows[1];
            for (int x = 0; x < width; ++x) {
                const float own = grayOf(pixels[x]);
                float detail = 0, low = 0, high = 0;
                for (int tap = 0; tap < 9; ++tap) {
                    const Rgba &other = rows[tap / 3][std::clamp(x + tap % 3 - 1, 0, width - 1)];
                    const float rise = (grayOf(other) - own) * other[3];
                    detail -= rise * (tap % 2 ? 2 : 1) / 16;
                    low = std::min(low, rise), high = std::max(high, rise);
                }
                const float wanted = 1.5f * amount * detail;
                for (float &value : std::span(pixels[x]).first<3>())
                    value += std::lerp(std::clamp(wanted, low, high), wanted, 0.3f);
            }
            storeRow(pixels, *result, y);
        }
    });
    return result;
}

Result<Image> resized(Image image, const ExportOptions &options)
{
    const FormatInfo &format = formatInfo(options.format);
    const QSize size = exportedSize(image.size(), options);
    if (std::max(size.width(), size.height()) > format.longestSide)
        return fail(Error::Kind::Limit, Text::tr("%1 holds at most %2 pixels a side, and the picture has %3 × %4; make "
                                                 "it smaller, or choose PNG or TIFF")
                                            .arg(format.name)
                                            .arg(format.longestSide)
                                            .arg(size.width())
                                            .arg(size.height()));
    image.setKnownOpaque(isOpaque(image));
    if (size == image.size())
        return image;
    PK_TRY(small, shrink(image, size));
    return options.sharpening > 0 ? sharpened(small, float(options.sharpening)) : small;
}

/// Whether the source was gray, and neither the edit nor a background has brought color.
bool staysGray(const Image &image, const Metadata &metadata, const ExportOptions &options)
{
    const Color &behind = options.background;
    const bool showsColorBehind = !formatInfo(options.format).hasAlpha && !image.isKnownOpaque()
                                  && (behind.r != behind.g || behind.b != behind.g);
    // A filter's rounding may leave the channels one level apart.
    const float tolerance = image.depth() == Depth::Bits8 ? 1.5f / 255 : 1e-3f;
    return metadata.isGray && options.format != FileFormat::WebP && !showsColorBehind && isNeutral(image, tolerance);
}

Result<EncodeRequest> preparedAsPq(const Image &source, const Metadata &metadata, const ExportOptions &options,
                                   QStringList &notices)
{
    const CodePoints points{CodePoints::rec2020, CodePoints::pq};
    PK_TRY(image, convertImage(source, spaceOf(points), Depth::Float).and_then(toPq));
    return EncodeRequest{.image = image,
                         .metadata = exportedMetadata(metadata, image, options, notices),
                         .quality = options.quality > 0 ? options.quality : formatInfo(options.format).defaultQuality,
                         .hdr = points};
}

/// Brings `source` to the depth, color space and channels that the format's encoder needs.
Result<EncodeRequest> prepared(const Image &source, const Metadata &metadata, const ExportOptions &options,
                               QStringList &notices)
{
    const FormatInfo &format = formatInfo(options.format);
    const Depth depth = writtenDepth(std::min(source.depth(), metadata.depth.value_or(Depth::Float)), options);
    const bool isGray = staysGray(source, metadata, options);
    const bool takesOwnProfile = isGray && !metadata.grayProfile.isEmpty() && !options.convertToSrgb
                                 && depth != Depth::Float && source.depth() != Depth::Float;
    Result<Image> image =
        convertImage(source, writtenSpace(source, depth, options), takesOwnProfile ? source.depth() : depth);
    if (image && !format.hasAlpha && !image->isKnownOpaque()) {
        const Color background{options.background.r, options.background.g, options.background.b};
        notices.append(Text::tr("%1 has no transparency, so the picture was flattened on %2")
                           .arg(format.name, background == Color{1, 1, 1} ? Text::tr("white") : background.toText()));
        image = flattened(*image, background);
    }
    if (image && takesOwnProfile)
        image = convertGray(*image, profileOf(image->colorSpace()), metadata.grayProfile, depth);
    PK_CHECK(image);
    image->setCapture(depth == Depth::Float ? source.capture() : Capture());

    const ColorSpace &space = image->colorSpace();
    return EncodeRequest{.image = *image,
                         .icc = takesOwnProfile       ? metadata.grayProfile
                                : space.icc.isEmpty() ? QByteArray()
                                : isGray              ? grayProfileOf(space.curve)
                                                      : space.icc,
                         .metadata = exportedMetadata(metadata, *image, options, notices),
                         .quality = options.quality > 0 ? options.quality : format.defaultQuality,
                         .isGray = isGray};
}

} // namespace

Result<Encoded> encodeExport(const Image &image, const Metadata &metadata, const ExportOptions &options)
{
    static constexpr std::array encoders{encodeJpeg, encodePng,    encodeTiff,   encodeWebP,
                                         encodeAvif, encodeJpegXl, encodeOpenExr};
    QStringList notices;
    PK_TRY(small, resized(image, options));
    PK_TRY(request, (options.writesPq() ? preparedAsPq : prepared)(small, metadata, options, notices));
    request.metadata.gainMap = metadata.gainMap;
    const bool hasGainMap = options.hdr && !options.writesPq() && !metadata.gainMap.jpeg.isEmpty();
    PK_TRY(encoded, hasGainMap ? encodeUltraHdr(request) : encoders[size_t(options.format)](request));
    encoded.notices = notices + encoded.notices;
    return encoded;
}

} // namespace pixkiln
