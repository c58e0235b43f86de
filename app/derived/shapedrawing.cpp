#include "color/qimagebridge.h"
#include "derived/drawing.h"

#include <QPainter>
#include <QPainterPath>

namespace pixkiln {
namespace {

using Kind = ShapeSource::Kind;

/// Rounds the corners of a pointer's path, by curves between the middles of its segments.
QPainterPath curveThrough(const QPolygonF &points)
{
    QPainterPath path(points.first());
    for (qsizetype index = 1; index + 1 < points.size(); ++index)
        path.quadTo(points[index], (points[index] + points[index + 1]) / 2);
    path.lineTo(points.last() + QPointF(0.01, 0)); // So that a single point leaves a dot.
    return path;
}

/// The shaft's round end lies inside the head.
QPainterPath arrow(const QLineF &line, double thickness)
{
    const double head = std::min(4.5 * thickness, line.length());
    const QPointF along = (line.p2() - line.p1()) / std::max(line.length(), 1e-9), across(-along.y(), along.x());
    const QPointF neck = line.p2() - along * head;
    QPainterPath shaft(line.p1()), tip;
    shaft.lineTo(neck + along * head / 4);
    tip.addPolygon({{line.p2(), neck + across * head * 0.42, neck - across * head * 0.42}});
    tip.closeSubpath();
    return QPainterPathStroker(QPen(Qt::black, thickness, Qt::SolidLine, Qt::RoundCap)).createStroke(shaft) | tip;
}

Artwork marker(const ShapeSource &shape, QPointF center, double radius, QSize under)
{
    const bool isLight = 0.299 * shape.color.r + 0.587 * shape.color.g + 0.114 * shape.color.b > 0.6;
    const double size = radius * (shape.label.size() > 1 ? 2.3 / double(shape.label.size()) : 1.3)
                        / std::min(under.width(), under.height());
    const Artwork label = artworkOf(
        TextSource{.text = shape.label, .size = size, .color = isLight ? Color{0, 0, 0} : Color{1, 1, 1}, .bold = true},
        under, {});
    const QRectF disc(center - QPointF(radius, radius), QSizeF(2, 2) * radius);
    return {disc, disc,
            [=](QPainter &painter) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(toQColor(shape.color));
                painter.drawEllipse(disc);
                painter.translate(center - label.frame.center());
                label.paint(painter);
            },
            label.notices};
}

Artwork cover(Color color, const QRectF &box)
{
    color.a = 1;
    return {box, box, [=](QPainter &painter) {
                const QRect pixels = painter.transform().mapRect(box).toAlignedRect();
                painter.resetTransform();
                painter.fillRect(pixels, toQColor(color));
            }};
}

} // namespace

Artwork artworkOf(const ShapeSource &shape, QSize under)
{
    const QPolygonF points = QTransform::fromScale(under.width(), under.height()).map(QPolygonF(shape.points));
    const double thickness = shape.thickness * std::min(under.width(), under.height());
    const QRectF box = points.boundingRect();
    QPainterPath path;
    switch (shape.kind) {
    case Kind::Marker: return marker(shape, points.first(), 3.5 * thickness, under);
    case Kind::Cover: return cover(shape.color, box);
    case Kind::Arrow: path = arrow({points.first(), points.last()}, thickness); break;
    case Kind::Line:
    case Kind::Pen: path = curveThrough(points); break;
    case Kind::Box: path.addRect(box); break;
    case Kind::Ellipse: path.addEllipse(box); break;
    }
    return {box, (box | path.boundingRect()) + QMarginsF(1, 1, 1, 1) * thickness, [=](QPainter &painter) {
                if (shape.kind == Kind::Arrow)
                    return painter.fillPath(path, toQColor(shape.color));
                if (shape.kind == Kind::Box || shape.kind == Kind::Ellipse)
                    painter.fillPath(path, toQColor(shape.fill));
                painter.strokePath(path,
                                   QPen(toQColor(shape.color), thickness, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            }};
}

QTransform artworkPlacement(const Layer &layer, const QRectF &frame, QSize under)
{
    if (std::holds_alternative<ShapeSource>(layer.source))
        return {};
    const std::array<double, 9> m = layer.placement(frame.size(), under).m;
    return QTransform::fromTranslate(-frame.x(), -frame.y()) * QTransform(m[0], m[3], m[1], m[4], m[2], m[5]);
}

} // namespace pixkiln
