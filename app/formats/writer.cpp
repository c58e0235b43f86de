#include "formats/writer.h"

#include "color/colorconvert.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exported.h"
#include "platform/atomicfile.h"

namespace pixkiln {
namespace {

Depth writtenDepth(Depth source, const ExportOptions &options)
{
    return options.depth.value_or(std::min(source, formatInfo(options.format).depths.last()));
}

ColorSpace writtenSpace(const Image &image, Depth depth, const ExportOptions &options)
{
    ColorSpace space = image.colorSpace();
    if (options.convertToSrgb) {
        space = {};
    } else if (space.curve.isLinear() && depth < image.depth() && (depth == Depth::Bits8 || space.icc.isEmpty())) {
        // Linear integers have too few levels in the shadows, so encode with the sRGB curve.
        space = {.name = Text::tr("%1, with the sRGB curve").arg(space.name), .toXyz = space.toXyz};
        if (sameColors(space, {}))
            space = {};
    }
    const bool impliedByNoProfile = sameColors(space, depth == Depth::Float ? linearSrgb() : ColorSpace());
    if (options.convertToSrgb || !impliedByNoProfile)
        space.icc = profileOf(space);
    return space;
}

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

/// Converts `image` to the size, depth and color space that the format's encoder needs.
Result<Image> prepared(Image image, const ExportOptions &options, const std::stop_token &stop, QStringList &notices)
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
    if (size != image.size()) {
        PK_TRY(small, shrink(image, size, stop));
        image = small;
    }
    const Depth depth = writtenDepth(image.depth(), options);
    PK_TRY(converted, convertImage(image, writtenSpace(image, depth, options), depth));
    if (format.hasAlpha || converted.isKnownOpaque())
        return converted;
    const Color background{options.background.r, options.background.g, options.background.b};
    notices.append(Text::tr("%1 has no transparency, so the picture was flattened on %2")
                       .arg(format.name, background == Color{1, 1, 1} ? Text::tr("white") : background.toText()));
    return flattened(converted, background);
}

Result<Encoded> encode(const Image &source, const Metadata &metadata, const ExportOptions &options,
                       const std::stop_token &stop)
{
    static constexpr std::array encoders{encodeJpeg, encodePng, encodeTiff, encodeWebP, encodeAvif, encodeJpegXl};
    PK_CHECK(checkExportOptions(options));
    QStringList notices;
    Result<Encoded> encoded = prepared(source, options, stop, notices).and_then([&](const Image &image) {
        return encoders[size_t(options.format)]({
            .image = image,
            .icc = image.colorSpace().icc,
            .metadata = exportedMetadata(metadata, image, options.metadata, notices),
            .quality = options.quality > 0 ? options.quality : formatInfo(options.format).defaultQuality,
            .stop = stop,
        });
    });
    if (stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("the export was canceled"));
    if (encoded)
        encoded->notices = notices + encoded->notices;
    return encoded;
}

} // namespace

const QList<FormatInfo> &writableFormats()
{
    using enum Depth;
    static const QList<FormatInfo> formats{
        {FileFormat::Jpeg, "JPEG", {"jpg", "jpeg", "jpe", "jfif"}, {Bits8}, false, 92, false, 65500},
        {FileFormat::Png, "PNG", {"png"}, {Bits8, Bits16}, true, 0, true, limits::pictureSide},
        {FileFormat::Tiff, "TIFF", {"tif", "tiff"}, {Bits8, Bits16, Float}, true, 0, true, limits::pictureSide},
        {FileFormat::WebP, "WebP", {"webp"}, {Bits8}, true, 90, true, 16383},
        {FileFormat::Avif, "AVIF", {"avif"}, {Bits8, Bits16}, true, 70, true, 32768},
        {FileFormat::JpegXl, "JPEG XL", {"jxl"}, {Bits8, Bits16, Float}, true, 90, true, limits::pictureSide},
    };
    return formats;
}

const FormatInfo &formatInfo(FileFormat format)
{
    return writableFormats()[qsizetype(format)];
}

Result<FileFormat> formatForSuffix(const QString &suffix)
{
    QStringList usual;
    for (const FormatInfo &info : writableFormats()) {
        if (info.suffixes.contains(suffix, Qt::CaseInsensitive))
            return info.format;
        usual.append(info.suffixes.first());
    }
    return fail(Error::Kind::Unsupported,
                Text::tr("\"%1\" is not a format that can be written; use one of %2").arg(suffix, usual.join(", ")));
}

Result<> checkExportOptions(const ExportOptions &options)
{
    const FormatInfo &format = formatInfo(options.format);
    if (options.quality < 0 || options.quality > 100)
        return fail(Error::Kind::Invalid, Text::tr("quality %1 is not from 1 to 100").arg(options.quality));
    if (options.depth && !format.depths.contains(*options.depth))
        return fail(Error::Kind::Invalid, Text::tr("%1 holds at most %2 bits a channel, not %3; TIFF has every depth")
                                              .arg(format.name)
                                              .arg(8 * bytesPerSample(format.depths.last()))
                                              .arg(8 * bytesPerSample(*options.depth)));
    return {};
}

RenderTarget renderTarget(const Image &source, const ExportOptions &options)
{
    const Depth depth = writtenDepth(source.depth(), options);
    if (options.longestSide > 0)
        return {std::max(source.depth(), depth), source.colorSpace()};
    return {depth, writtenSpace(source, depth, options)};
}

QSize exportedSize(QSize size, const ExportOptions &options)
{
    const int longest = std::max(size.width(), size.height());
    if (options.longestSide <= 0 || longest <= options.longestSide)
        return size;
    return (size * (double(options.longestSide) / longest)).expandedTo({1, 1});
}

Result<QStringList> writePicture(const QString &path, const Image &image, const Metadata &metadata,
                                 const ExportOptions &options, const std::stop_token &stop)
{
    Result<Encoded> encoded = encode(image, metadata, options, stop);
    if (!encoded)
        return fail(encoded.error().kind, Text::tr("%1: cannot be written: %2").arg(path, encoded.error().message));
    PK_CHECK(writeFileAtomically(path, encoded->bytes));
    for (QString &notice : encoded->notices)
        notice.prepend(path + ": ");
    return encoded->notices;
}

Result<QByteArray> encodePicture(const Image &image, const Metadata &metadata, const ExportOptions &options,
                                 const std::stop_token &stop)
{
    return encode(image, metadata, options, stop).map([](const Encoded &encoded) { return encoded.bytes; });
}

} // namespace pixkiln
