#pragma once

#include <QRectF>

namespace pixkiln {

/// `rect`, moved by the shortest distance that puts it within `bounds`.
QRectF movedInside(QRectF rect, const QRectF &bounds);

/// Values that come from the pointer are rounded, so that recipes stay readable.
double roundedTo(double value, int decimals);
QPointF roundedTo(QPointF point, int decimals);

/// Conversions between a vector and its direction, in degrees clockwise from the positive x axis.
double directionOf(QPointF vector);
QPointF unitVector(double degrees);

/// The step that an arrow key stands for; null for other keys.
QPoint arrowDirection(int key);

/// `degrees`, snapped to 15° while Shift is held.
double snappedAngle(double degrees, Qt::KeyboardModifiers modifiers);

} // namespace pixkiln
