#include "formats/meta/shooting.h"

#include "formats/meta/exif.h"
#include "formats/meta/makernote.h"

#include <QDateTime>
#include <QRegularExpression>

namespace pixkiln {
namespace {

/// "NIKON CORPORATION" and "NIKON D90" are "NIKON D90"; "SONY" and "ILCE-7" are "SONY ILCE-7".
QString cameraName(const QString &make, const QString &model)
{
    const QString brand = make.section(' ', 0, 0);
    return model.isEmpty() ? make : model.startsWith(brand, Qt::CaseInsensitive) ? model : brand + ' ' + model;
}

/// Empty for the blanks or zeros of a camera whose clock was never set.
QString isoTime(const QString &exifTime, const QString &zone)
{
    static const QRegularExpression offset(R"(^[+-]\d\d:\d\d$)");
    const QDate date = QDate::fromString(exifTime.left(10), "yyyy:MM:dd");
    const QTime time = QTime::fromString(exifTime.mid(11, 8), "HH:mm:ss");
    if (!date.isValid() || !time.isValid())
        return {};
    return date.toString(Qt::ISODate) + 'T' + time.toString(Qt::ISODate) + (zone.contains(offset) ? zone : QString());
}

} // namespace

ShootingData shootingData(QByteArrayView exifBytes)
{
    const Exif exif = Exif::read(exifBytes);
    // Many raw files keep these fields in the first directory.
    const auto home = [&](quint16 id) -> const TiffDirectory & {
        return exif.photo.contains(id) ? exif.photo : exif.main;
    };
    const auto text = [&](quint16 id) { return home(id).text(id); };
    const auto fraction = [&](quint16 id) { return home(id).fraction(id); };
    const QString lens = text(tag::LensModel);
    return {.camera = cameraName(text(tag::Make), text(tag::Model)),
            .lens = lens.isEmpty() ? lensOfRanges(exif.photo, tag::LensSpecification) : lens,
            .iso = double(home(tag::Iso).number(tag::Iso)),
            .shutter = fraction(tag::ExposureTime),
            .aperture = fraction(tag::FNumber),
            .focalLength = fraction(tag::FocalLength),
            .taken = isoTime(text(tag::DateTimeOriginal), text(tag::OffsetTimeOriginal))};
}

} // namespace pixkiln
