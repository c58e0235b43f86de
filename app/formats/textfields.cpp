#include "formats/textfields.h"

#include "formats/reader.h"

#include <QDateTime>
#include <QFileInfo>

namespace pixkiln {

QMap<QString, QString> textFieldsOf(const QString &path)
{
    const QFileInfo file(path);
    ShootingData shot = file.isFile() ? readPictureInfo(path).value_or(PictureInfo()).shot : ShootingData();
    if (shot.taken.isEmpty())
        shot.taken = file.lastModified().toString(Qt::ISODate);
    QMap<QString, QString> fields = textFieldsOf(shot);
    fields["name"] = file.completeBaseName();
    return fields;
}

QMap<QString, QString> textFieldsOf(const ShootingData &shot)
{
    const QString &taken = shot.taken;
    const auto number = [](const QString &form, double value) { return value > 0 ? form.arg(value) : QString(); };
    const auto rounded = [](double value) { return std::round(10 * value) / 10; };
    const bool isShort = shot.shutter > 0 && shot.shutter < 0.3;
    return {{"date", taken.left(10)},
            {"year", taken.left(4)},
            {"time", taken.mid(11, 5)},
            {"camera", shot.camera},
            {"lens", shot.lens},
            {"iso", number("%1", shot.iso)},
            {"shutter", isShort ? number("1/%1", std::round(1 / shot.shutter)) : number("%1", rounded(shot.shutter))},
            {"aperture", number("%1", rounded(shot.aperture))},
            {"focalLength", number("%1", rounded(shot.focalLength))}};
}

} // namespace pixkiln
