#pragma once

#include "support/photos.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <numbers>

namespace pixkiln::test {

/// A part of one photo laid over another, so that its true mask is known.
struct Composite {
    QImage picture;
    QImage truth; ///< White for the object.
    QRect box;    ///< Around the object, with the room that a hand would leave.

    QString maskText() const
    {
        const QSizeF size = picture.size();
        return QStringLiteral(R"({"type":"object","box":[%1,%2,%3,%4]})")
            .arg(box.x() / size.width())
            .arg(box.y() / size.height())
            .arg(box.width() / size.width())
            .arg(box.height() / size.height());
    }

    /// The intersection over the union of the truth and the pixels that `isInside`.
    double overlap(const std::function<bool(int x, int y)> &isInside) const
    {
        double both = 0, either = 0;
        for (int y = 0; y < truth.height(); ++y) {
            for (int x = 0; x < truth.width(); ++x) {
                const bool found = isInside(x, y), real = qGray(truth.pixel(x, y)) > 127;
                both += found && real, either += found || real;
            }
        }
        return both / either;
    }
};

constexpr int compositeCount = 12;

/// Each of the 24 Kodak photos serves once, as an object or as a background. The outlines have from two to five lobes.
inline Composite composite(int index)
{
    const auto middleOf = [](int number, QSize size) {
        const QImage photo(corpusPath(QStringLiteral("reference/kodak/kodim%1.png").arg(number, 2, 10, QChar('0'))));
        return photo.copy(QRect(photo.rect().center() - QPoint(size.width(), size.height()) / 2, size))
            .convertToFormat(QImage::Format_RGB32);
    };
    QPolygonF corners;
    for (int degrees = 0; degrees < 360; degrees += 2) {
        const double angle = degrees * std::numbers::pi / 180,
                     radius = 105 + 28 * std::sin((2 + index % 4) * angle + index) + 7 * std::sin(9 * angle);
        corners << QPointF(250 + radius * std::cos(angle), 240 + radius * std::sin(angle));
    }
    const QSize size(500, 480);
    Composite made{middleOf(2 * index + 1, size), QImage(size, QImage::Format_RGB32),
                   corners.boundingRect().toAlignedRect().adjusted(-12, -12, 12, 12)};
    made.truth.fill(Qt::black);
    for (const auto &[image, brush] :
         {std::pair(&made.picture, QBrush(middleOf(24 - 2 * index, size))), {&made.truth, QBrush(Qt::white)}}) {
        QPainter painter(image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawPolygon(corners);
    }
    return made;
}

} // namespace pixkiln::test
