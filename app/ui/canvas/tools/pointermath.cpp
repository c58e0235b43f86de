#include "ui/canvas/tools/pointermath.h"

#include "core/recipe/members.h"

#include <QLineF>
#include <QtMath>

namespace pixkiln {

QRectF movedInside(QRectF rect, const QRectF &bounds)
{
    rect.moveTo(std::max(std::min(rect.x(), bounds.right() - rect.width()), bounds.left()),
                std::max(std::min(rect.y(), bounds.bottom() - rect.height()), bounds.top()));
    return rect;
}

QPointF movedInside(QPointF point, const QRectF &bounds)
{
    return movedInside(QRectF(point, QSizeF(0, 0)), bounds).topLeft();
}

double roundedTo(double value, int decimals)
{
    const double factor = std::pow(10, decimals);
    return std::round(value * factor) / factor + 0.0; // Adding 0 turns -0 into 0.
}

QPointF roundedTo(QPointF point, int decimals)
{
    return {roundedTo(point.x(), decimals), roundedTo(point.y(), decimals)};
}

QPointF storedPlace(QPointF pixel, QSizeF size)
{
    const auto limited = [](double fraction) { return std::clamp(fraction, -farthestPlace, farthestPlace); };
    return roundedTo({limited(pixel.x() / size.width()), limited(pixel.y() / size.height())}, 5);
}

double directionOf(QPointF vector)
{
    return qRadiansToDegrees(std::atan2(vector.y(), vector.x()));
}

QPointF unitVector(double degrees)
{
    return {std::cos(qDegreesToRadians(degrees)), std::sin(qDegreesToRadians(degrees))};
}

QPoint arrowDirection(int key)
{
    return {(key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up)};
}

double snappedAngle(double degrees, Qt::KeyboardModifiers modifiers)
{
    return modifiers.testFlag(Qt::ShiftModifier) ? 15 * std::round(degrees / 15) + 0.0 : roundedTo(degrees, 1);
}

QPointF snappedEnd(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers)
{
    if (!modifiers.testFlag(Qt::ShiftModifier))
        return to;
    return from + unitVector(snappedAngle(directionOf(to - from), modifiers)) * QLineF(from, to).length();
}

QPointF snappedCorner(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers)
{
    if (!modifiers.testFlag(Qt::ShiftModifier))
        return to;
    return {to.x(), from.y() + std::copysign(to.x() - from.x(), to.y() - from.y())};
}

} // namespace pixkiln
