#include "formats/meta/exported.h"

#include "color/iccprofile.h"
#include "core/base/text.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"
#include "formats/meta/xmp.h"

namespace pixkiln {
namespace {

QByteArray exportedExif(const Metadata &source, const Image &image, bool keepLocation)
{
    Exif exif = Exif::read(source.exif);
    if (!keepLocation) {
        exif.gps.fields.clear();
        exif.photo.fields.erase(tag::MakerNote); // Some cameras put the names of places there.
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
        if (isSrgb && exif.interop.bytes(tag::InteropIndex).startsWith("R03")) // A camera's mark for Adobe RGB.
            exif.interop.fields.clear();
    }
    return exif.toBytes();
}

} // namespace

Metadata exportedMetadata(const Metadata &source, const Image &image, KeepMetadata keep, QStringList &notices)
{
    Metadata result{.pixelsPerInchX = source.pixelsPerInchX, .pixelsPerInchY = source.pixelsPerInchY};
    if (keep == KeepMetadata::None)
        return result;

    const bool keepLocation = keep == KeepMetadata::All;
    result.exif = exportedExif(source, image, keepLocation);
    result.iptc = exportedIptc(source.iptc, keepLocation);
    if (!source.xmp.isEmpty()) {
        result.xmp = exportedXmp(source.xmp, image.size(), keepLocation).value_or(QByteArray());
        if (result.xmp.isEmpty())
            notices.append(Text::tr("the source's XMP metadata is damaged, and was left out"));
    }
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
