#pragma once

#include <QRectF>

namespace pixkiln {

/// A drag of fewer screen pixels than this draws nothing.
constexpr double leastDrag = 6;

/// `rect`, moved by the shortest distance that puts it within `bounds`.
QRectF movedInside(QRectF rect, const QRectF &bounds);
QPointF movedInside(QPointF point, const QRectF &bounds);

/// Values that come from the pointer are rounded, so that recipes stay readable.
double roundedTo(double value, int decimals);
QPointF roundedTo(QPointF point, int decimals);
/// `pixel` of a picture of `size` as a recipe holds it: in fractions, rounded, and no farther out than a recipe allows.
QPointF storedPlace(QPointF pixel, QSizeF size);

/// Conversions between a vector and its direction, in degrees clockwise from the positive x axis.
double directionOf(QPointF vector);
QPointF unitVector(double degrees);

/// The step that an arrow key stands for; null for other keys.
QPoint arrowDirection(int key);

/// `degrees`, snapped to 15° while Shift is held.
double snappedAngle(double degrees, Qt::KeyboardModifiers modifiers);

/// `to`, or with Shift the nearest place that lies at a multiple of 15° from `from`.
QPointF snappedEnd(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers);
/// `to`, or with Shift the corner of the square from `from` that is as wide.
QPointF snappedCorner(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers);

} // namespace pixkiln
