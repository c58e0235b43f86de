#include "ui/browse/phototext.h"

#include "core/base/text.h"
#include "formats/textfields.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QPainter>

namespace pixkiln {
namespace {

QString joined(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · "));
}

} // namespace

QString nameOf(Annotations::Label label)
{
    return QStringList{Text::tr("No label"), Text::tr("Red"),  Text::tr("Yellow"),
                       Text::tr("Green"),    Text::tr("Blue"), Text::tr("Purple")}
        .at(int(label));
}

QColor colorOf(Annotations::Label label)
{
    return QColor::fromRgba(
        std::array<QRgb, 6>{0, 0xffe5484d, 0xfff2c230, 0xff3fb950, 0xff3e8ef7, 0xffab6ae8}.at(size_t(label)));
}

QString ratingText(const Annotations &annotations)
{
    const int stars = annotations.starCount();
    const Annotations::Label label = annotations.labelOrNone();
    return joined({stars > 1    ? Text::tr("%1 stars").arg(stars)
                   : stars == 1 ? Text::tr("1 star")
                                : QString(),
                   QStringList{{}, Text::tr("Pick"), Text::tr("Rejected")}.at(int(annotations.flagOrNone())),
                   label == Annotations::Label::None ? QString() : nameOf(label)});
}

QString exposureText(const ShootingData &shot)
{
    const QMap<QString, QString> fields = textFieldsOf(shot);
    const auto part = [&](const QString &form, const char *key) {
        return fields[key].isEmpty() ? QString() : form.arg(fields[key]);
    };
    return joined({part(Text::tr("ISO %1"), "iso"), part(Text::tr("%1 mm"), "focalLength"),
                   part(Text::tr("f/%1"), "aperture"), part(Text::tr("%1 s"), "shutter")});
}

QStringList shootingLines(const PhotoDetails &photo)
{
    const ShootingData &shot = photo.info.shot;
    QStringList lines{exposureText(shot),
                      shot.camera,
                      shot.lens,
                      shot.taken.left(19).replace(u'T', u' '),
                      photo.unreadable.isEmpty() ? joined({sizeText(photo.info.size), photo.info.format})
                                                 : photo.unreadable,
                      photo.problem};
    lines.removeAll(QString());
    return lines;
}

int drawRating(QPainter &painter, const QRect &rect, const Annotations &annotations, const QColor &ink)
{
    QRect mark(rect.topLeft(), QSize(rect.height(), rect.height()));
    const auto draw = [&](const char *icon, const QColor &color, int gap) {
        lineIcon(icon, color).paint(&painter, mark);
        mark.translate(mark.width() + gap, 0);
    };
    if (annotations.flag == Annotations::Flag::Pick)
        draw("flag-filled", ink, 1);
    if (annotations.flag == Annotations::Flag::Reject)
        draw("reject", colorOf(Annotations::Label::Red), 1);
    for (int star = 0; star < annotations.starCount(); ++star)
        draw("star-filled", ink, -1);
    if (annotations.labelOrNone() != Annotations::Label::None) {
        drawRounded(&painter, mark.adjusted(3, 2, -1, -2), colorOf(annotations.labelOrNone()), {},
                    rect.height() / 2. - 2);
        mark.translate(mark.width(), 0);
    }
    return mark.left() - rect.left();
}

} // namespace pixkiln
