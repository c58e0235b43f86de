#include "formats/exportoptions.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/pixels.h"
#include "core/request/request.h"

#include <algorithm>

namespace pixkiln {

const QList<FormatInfo> &writableFormats()
{
    using enum Depth;
    static const QList<FormatInfo> formats{
        {FileFormat::Jpeg, "JPEG", {"jpg", "jpeg", "jpe", "jfif"}, {Bits8}, false, 92, false, 65500, true},
        {FileFormat::Png, "PNG", {"png"}, {Bits8, Bits16}, true, 0, true, limits::pictureSide},
        {FileFormat::Tiff, "TIFF", {"tif", "tiff"}, {Bits8, Bits16, Float}, true, 0, true, limits::pictureSide},
        {FileFormat::WebP, "WebP", {"webp"}, {Bits8}, true, 90, true, 16383},
        {FileFormat::Avif, "AVIF", {"avif"}, {Bits8, Bits16}, true, 70, true, 32768, true},
        {FileFormat::JpegXl, "JPEG XL", {"jxl"}, {Bits8, Bits16, Float}, true, 90, true, limits::pictureSide, true},
        {FileFormat::OpenExr, "OpenEXR", {"exr"}, {Float}, true, 0, true, limits::pictureSide},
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

const QStringList &watermarkPlaceNames()
{
    static const QStringList names{"bottom-right", "bottom-left", "top-right", "top-left", "center"};
    return names;
}

Result<> checkExportOptions(const ExportOptions &options)
{
    const FormatInfo &format = formatInfo(options.format);
    if (options.quality < 0 || options.quality > 100)
        return fail(Error::Kind::Invalid, Text::tr("quality %1 is not from 1 to 100").arg(options.quality));
    if (options.hdr && !format.hasHdr)
        return fail(Error::Kind::Invalid,
                    Text::tr("HDR is written as JPEG, AVIF or JPEG XL, not as %1").arg(format.name));
    if (options.writesPq() && (options.convertToSrgb || options.depth.value_or(Depth::Bits16) != Depth::Bits16))
        return fail(
            Error::Kind::Invalid,
            Text::tr("HDR in %1 has Rec. 2020's colors and a depth of 16, so no other can be chosen").arg(format.name));
    if (options.depth && *options.depth < format.depths.first())
        return fail(Error::Kind::Invalid,
                    Text::tr("%1 is written only with floats, which have 32 bits").arg(format.name));
    if (options.depth && !format.depths.contains(*options.depth))
        return fail(Error::Kind::Invalid, Text::tr("%1 holds at most %2 bits a channel, not %3; TIFF has every depth")
                                              .arg(format.name)
                                              .arg(8 * bytesPerSample(format.depths.last()))
                                              .arg(8 * bytesPerSample(*options.depth)));
    return {};
}

Depth writtenDepth(Depth source, const ExportOptions &options)
{
    const QList<Depth> &depths = formatInfo(options.format).depths;
    return options.depth.value_or(std::clamp(source, depths.first(), depths.last()));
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
    if (options.format == FileFormat::OpenExr) // It holds only linear light, and names the primaries itself.
        return {.name = space.name, .curve = TransferCurve::power(1), .toXyz = space.toXyz};
    const bool impliedByNoProfile = sameColors(space, depth == Depth::Float ? linearSrgb() : ColorSpace());
    if (options.convertToSrgb || !impliedByNoProfile)
        space.icc = profileOf(space);
    return space;
}

RenderTarget renderTarget(const Image &source, const ExportOptions &options)
{
    if (options.writesPq())
        return {Depth::Float, spaceOf({CodePoints::rec2020}), hdrHeadroom};
    // Rendering gives a raw or HDR picture the space and the depth that another picture has from its file.
    const bool isRendered = source.capture().needsRendering();
    Image picture = source;
    if (isRendered && !options.wideGamut)
        picture.setColorSpace({});
    const Depth own = isRendered ? Depth::Bits16 : source.depth(), depth = writtenDepth(own, options);
    const double headroom = depth == Depth::Float ? std::max(hdrHeadroom, source.capture().peak) : 1;
    if (options.longestSide > 0)
        return {std::max(own, depth), picture.colorSpace(), headroom};
    return {depth, writtenSpace(picture, depth, options), headroom};
}

QSize exportedSize(QSize size, const ExportOptions &options)
{
    const int longest = std::max(size.width(), size.height());
    if (options.longestSide <= 0 || longest <= options.longestSide)
        return size;
    return (size * (double(options.longestSide) / longest)).expandedTo({1, 1});
}

} // namespace pixkiln
