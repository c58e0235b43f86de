#include "ui/canvas/drawing.h"

#include <QPalette>

namespace pixkiln {

namespace {

/// The stretches of `path` that come near `area`. Zoomed in, an ellipse can be a hundred screens wide, and stroking all
/// of it would take a tenth of a second.
QPainterPath partNear(const QPainterPath &path, const QRectF &area)
{
    if (area.contains(path.controlPointRect()))
        return path;
    QPainterPath near;
    for (const QPolygonF &points : path.toSubpathPolygons()) {
        for (qsizetype i = 1; i < points.size(); ++i) {
            if (!QRectF(points[i - 1], points[i]).normalized().adjusted(-2, -2, 2, 2).intersects(area))
                continue;
            if (near.elementCount() == 0 || near.currentPosition() != points[i - 1])
                near.moveTo(points[i - 1]);
            near.lineTo(points[i]);
        }
    }
    return near;
}

} // namespace

void drawOutline(QPainter &painter, const QPainterPath &whole, Line line)
{
    const QPainterPath path = partNear(whole, painter.window());
    const bool faint = line == Line::Faint;
    QPen light(QColor(255, 255, 255, faint ? 130 : 240), faint ? 1 : 1.5);
    if (line == Line::Dashed)
        light.setDashPattern({4, 4});
    painter.strokePath(path, QPen(QColor(0, 0, 0, faint ? 40 : 100), light.widthF() + 1.5));
    painter.strokePath(path, light);
}

void drawOutline(QPainter &painter, const QLineF &segment, Line line)
{
    // There are many grid lines, and rectangles are both faster and crisper than strokes.
    if (line == Line::Faint && (segment.dx() == 0 || segment.dy() == 0)) {
        const QRect thin = QRect::span(segment.p1().toPoint(), segment.p2().toPoint());
        painter.fillRect(thin.translated(1, 1), QColor(0, 0, 0, 45));
        return painter.fillRect(thin, QColor(255, 255, 255, 115));
    }
    QPainterPath path(segment.p1());
    path.lineTo(segment.p2());
    drawOutline(painter, path, line);
}

void drawGrid(QPainter &painter, const QPolygonF &corners, int parts)
{
    QTransform fromSquare;
    if (!QTransform::squareToQuad(corners, fromSquare))
        return;
    for (int i = 1; i < parts; ++i) {
        const double at = double(i) / parts;
        drawOutline(painter, fromSquare.map(QLineF(at, 0, at, 1)), Line::Faint);
        drawOutline(painter, fromSquare.map(QLineF(0, at, 1, at)), Line::Faint);
    }
}

void dimOutside(QPainter &painter, const QRectF &area, const QPolygonF &shape)
{
    QPainterPath outside = closedPath(shape);
    outside.addRect(area);
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(outside, QColor(0, 0, 0, 150));
    painter.restore();
}

void drawTag(QPainter &painter, const QString &text, const QRectF &area, Qt::Alignment alignment)
{
    constexpr int padding = 9;
    const QFontMetrics metrics = painter.fontMetrics();
    const QString shown = metrics.elidedText(text.simplified(), Qt::ElideRight, int(area.width()) - 2 * padding);
    if (shown.size() < std::min<qsizetype>(text.size(), 4))
        return;

    QRectF pill(0, 0, metrics.horizontalAdvance(shown) + 2 * padding, metrics.height() + 6);
    pill.moveCenter(area.center());
    if (alignment.testFlag(Qt::AlignLeft))
        pill.moveLeft(area.left());
    if (alignment.testFlag(Qt::AlignRight))
        pill.moveRight(area.right());
    if (alignment.testFlag(Qt::AlignTop))
        pill.moveTop(area.top());
    if (alignment.testFlag(Qt::AlignBottom))
        pill.moveBottom(area.bottom());

    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(20, 20, 20, 185));
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setPen(Qt::white);
    painter.drawText(pill, Qt::AlignCenter, shown);
    painter.restore();
}

QBrush checkerboard(const QPalette &palette, int side)
{
    const bool isDark = palette.window().color().lightness() < 128;
    const QRgb light = isDark ? 0xff787878 : 0xffffffff, dark = isDark ? 0xff5a5a5a : 0xffd2d2d2;
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y) {
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixel(x, y, (x < side) == (y < side) ? light : dark);
    }
    return tile;
}

QTransform toTransform(const Matrix3 &matrix)
{
    const auto &m = matrix.m; // QTransform multiplies row vectors.
    return {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]};
}

QPainterPath strokeOutline(const QPolygonF &points, double radius)
{
    if (points.size() == 1)
        return ellipsePath(points.first(), radius, radius);
    QPainterPath path;
    path.addPolygon(points);
    return QPainterPathStroker(QPen(Qt::black, 2 * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin))
        .createStroke(path);
}

QPainterPath closedPath(const QPolygonF &corners)
{
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

QPainterPath ellipsePath(QPointF center, double radiusX, double radiusY)
{
    QPainterPath path;
    path.addEllipse(center, radiusX, radiusY);
    return path;
}

QPolygonF cornersOf(const QRectF &rect)
{
    return {rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()};
}

} // namespace pixkiln
