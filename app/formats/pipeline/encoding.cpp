#include "formats/pipeline/encoding.h"

#include "color/colorconvert.h"
#include "core/base/text.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exported.h"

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
    return size == image.size() ? image : shrink(image, size);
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

/// The HDR curve that the pixels still have, if the format can state it.
CodePoints statedHdr(const Metadata &metadata, const ExportOptions &options)
{
    const int primaries = metadata.hdr.primaries;
    const bool isUsual =
        primaries == CodePoints::rec709 || primaries == CodePoints::rec2020 || primaries == CodePoints::displayP3;
    const bool canState =
        options.format == FileFormat::Png || options.format == FileFormat::Avif || options.format == FileFormat::JpegXl;
    return isUsual && canState && !options.convertToSrgb ? metadata.hdr : CodePoints();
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

    const ColorSpace &space = image->colorSpace();
    const CodePoints hdr = statedHdr(metadata, options);
    return EncodeRequest{.image = *image,
                         .icc = takesOwnProfile                      ? metadata.grayProfile
                                : hdr.isHdr() || space.icc.isEmpty() ? QByteArray()
                                : isGray                             ? grayProfileOf(space.curve)
                                                                     : space.icc,
                         .metadata = exportedMetadata(metadata, *image, options, notices),
                         .quality = options.quality > 0 ? options.quality : format.defaultQuality,
                         .isGray = isGray,
                         .hdr = hdr};
}

} // namespace

Result<Encoded> encodeExport(const Image &image, const Metadata &metadata, const ExportOptions &options)
{
    static constexpr std::array encoders{encodeJpeg, encodePng,    encodeTiff,   encodeWebP,
                                         encodeAvif, encodeJpegXl, encodeOpenExr};
    QStringList notices;
    PK_TRY(small, resized(image, options));
    PK_TRY(request, prepared(small, metadata, options, notices));
    PK_TRY(encoded, encoders[size_t(options.format)](request));
    encoded.notices = notices + encoded.notices;
    return encoded;
}

} // namespace pixkiln
