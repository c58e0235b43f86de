#pragma once

#include "color/qimagebridge.h"

#include <QPainter>
#include <QPainterPath>

namespace pixkiln {

// What is drawn over a picture is white with a dark edge in every theme, so that it shows on any photo.

enum class Line { Solid, Dashed, Faint };

void drawOutline(QPainter &painter, const QPainterPath &whole, Line line = Line::Solid);
void drawOutline(QPainter &painter, const QLineF &segment, Line line = Line::Solid);

/// The faint lines that cut a four-sided shape into `parts` × `parts`, in perspective.
void drawGrid(QPainter &painter, const QPolygonF &corners, int parts);

/// Darkens all of `area` that lies outside `shape`.
void dimOutside(QPainter &painter, const QRectF &area, const QPolygonF &shape);

/// Draws plain text on a dark rounded label, aligned within `area`.
void drawTag(QPainter &painter, const QString &text, const QRectF &area, Qt::Alignment alignment);

/// The squares that show through transparency, `side` pixels wide.
QBrush checkerboard(const QPalette &palette, int side);

QTransform toTransform(const Matrix3 &matrix);
/// All that a round brush of `radius` covers along `points`.
QPainterPath strokeOutline(const QPolygonF &points, double radius);
QPainterPath closedPath(const QPolygonF &corners);
QPainterPath ellipsePath(QPointF center, double radiusX, double radiusY);
/// Clockwise from the top left.
QPolygonF cornersOf(const QRectF &rect);

} // namespace pixkiln
