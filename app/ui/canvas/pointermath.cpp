#include "ui/canvas/pointermath.h"

#include <QtMath>

namespace pixkiln {

QRectF movedInside(QRectF rect, const QRectF &bounds)
{
    rect.moveTo(std::max(std::min(rect.x(), bounds.right() - rect.width()), bounds.left()),
                std::max(std::min(rect.y(), bounds.bottom() - rect.height()), bounds.top()));
    return rect;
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

} // namespace pixkiln
