#include "formats/meta/exported.h"

#include "color/iccprofile.h"
#include "core/base/text.h"
#include "formats/meta/capturemark.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"
#include "formats/meta/regions.h"
#include "formats/meta/xmp.h"
#include "formats/meta/xmpannotations.h"

#include <QStringEncoder>

namespace pixkiln {
namespace {

QByteArray exportedExif(const Metadata &source, const Image &image, bool keepLocation)
{
    Exif exif = Exif::read(source.exif);
    if (!keepLocation) {
        exif.gps.fields.clear();
        exif.photo.fields.erase(tag::MakerNote); // Some cameras put the names of places there.
    }
    constexpr quint16 description = 0x010e, copyright = 0x8298;
    for (const auto &[id, text] :
         {std::pair(description, source.annotations.caption), {copyright, source.annotations.copyright}}) {
        if (text && exif.main.contains(id))
            exif.main.setText(id, *text);
    }
    constexpr quint16 windowsKeywords = 0x9c9e;
    if (source.annotations.keywords && exif.main.contains(windowsKeywords)) {
        const QString text = source.annotations.keywords->join(u';') + QChar::Null;
        exif.main.setBytes(windowsKeywords, TiffField::Byte, QStringEncoder(QStringEncoder::Utf16LE)(text));
    }
    if (exif.isEmpty())
        return {};

    exif.main.setNumbers(tag::Orientation, TiffField::Short, {1});
    if (exif.main.contains(tag::XResolution) && source.pixelsPerInchX > 0 && source.pixelsPerInchY > 0) {
        constexpr quint64 inch = 2;
        exif.main.setFraction(tag::XResolution, source.pixelsPerInchX);
        exif.main.setFraction(tag::YResolution, source.pixelsPerInchY);
        exif.main.setNumbers(tag::ResolutionUnit, TiffField::Short, {inch});
    }
    if (!exif.photo.fields.empty()) {
        constexpr quint64 srgb = 1, uncalibrated = 0xffff;
        const bool isSrgb = sameColors(image.colorSpace(), {});
        exif.photo.setNumbers(tag::ColorSpace, TiffField::Short, {isSrgb ? srgb : uncalibrated});
        exif.photo.setNumbers(tag::PixelXDimension, TiffField::Long, {quint64(image.width())});
        exif.photo.setNumbers(tag::PixelYDimension, TiffField::Long, {quint64(image.height())});
        exif.photo.fields.erase(tag::CfaPattern);
        if (!keepsPixelsInPlace(source, image.size())) {
            exif.photo.fields.erase(tag::SubjectArea);
            exif.photo.fields.erase(tag::SubjectLocation);
        }
        if (exif.interop.text(tag::InteropIndex) == "R03" && !sameColors(image.colorSpace(), adobeRgb()))
            exif.interop.fields.clear(); // It marks Adobe RGB.
    }
    return exif.toBytes();
}

/// Moves `texts` into `xmp`, and returns the others as comments, each with its keyword in front.
QByteArrayList commentsBeyondXmp(const QList<TextEntry> &texts, XmpNode &xmp)
{
    QByteArrayList comments;
    for (const TextEntry &entry : texts) {
        if (entry.keyword.compare("Comment", Qt::CaseInsensitive) == 0)
            comments << entry.text;
        else if (!addText(xmp, entry))
            comments << entry.keyword.toUtf8() + ": " + entry.text;
    }
    return comments;
}

/// PNG holds any text, JPEG only comments, and the other formats nothing but XMP. Returns those that are not for XMP.
QList<TextEntry> placeTexts(const QList<TextEntry> &texts, FileFormat format, XmpNode &xmp, QStringList &notices)
{
    if (format == FileFormat::Png)
        return texts;
    const QByteArrayList comments = commentsBeyondXmp(texts, xmp);
    QList<TextEntry> kept;
    if (format == FileFormat::Jpeg) {
        for (const QByteArray &comment : comments)
            kept.append({"Comment", comment});
    } else if (!comments.isEmpty() && !addText(xmp, {"Comment", comments.join('\n')})) {
        notices << Text::tr("%1 has room for one comment, so the source's others were left out")
                       .arg(formatInfo(format).name);
    }
    return kept;
}

} // namespace

Metadata exportedMetadata(const Metadata &source, const Image &image, const ExportOptions &options,
                          QStringList &notices)
{
    Metadata result{.pixelsPerInchX = source.pixelsPerInchX, .pixelsPerInchY = source.pixelsPerInchY};
    if (options.metadata == KeepMetadata::None)
        return result;

    const bool keepLocation = options.metadata == KeepMetadata::All;
    result.exif = exportedExif(source, image, keepLocation);
    result.iptc = exportedIptc(source.iptc, keepLocation, source.annotations);

    const Result<QByteArray> annotated =
        source.annotations.isEmpty() ? source.xmp : annotatedPacket(source.xmp, source.annotations);
    const std::optional<XmpNode> parsed =
        XmpNode::parse(annotated ? *annotated : annotatedPacket({}, source.annotations).value_or(QByteArray()));
    if ((!parsed || !annotated) && !source.xmp.isEmpty())
        notices.append(Text::tr("the source's XMP metadata is damaged, and was left out"));
    XmpNode xmp = parsed.value_or(emptyXmp());
    updateXmp(xmp, image, keepLocation);
    markCapture(xmp, image.capture());
    followGeometry(xmp, source, image.size(), notices);
    QList<TextEntry> texts = source.texts;
    texts.removeIf([&](const TextEntry &entry) { return !keepLocation && namesAPlace(entry.keyword); });
    result.texts = placeTexts(texts, options.format, xmp, notices);
    if (parsed || xmp.find(u"Description"))
        result.xmp = xmp.toPacket();
    return result;
}

QByteArray exifWithIptc(const Metadata &metadata)
{
    if (metadata.iptc.isEmpty())
        return metadata.exif;
    Exif exif = Exif::read(metadata.exif);
    exif.main.setBytes(tag::Iptc, TiffField::Long, metadata.iptc);
    return exif.toBytes();
}

} // namespace pixkiln
