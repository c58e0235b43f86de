#include "ui/canvas/tools/tool.h"

#include "core/base/text.h"

namespace pixkiln {

namespace {

constexpr double leastSide = 1;

/// `rect` with one side moved to `to`. `side` is the direction from the center to that side.
QRectF withSideMoved(const QRectF &rect, QPoint side, QPointF to, const QRectF &bounds, double aspect)
{
    if (side.y() != 0) {
        const QTransform swap(0, 1, 1, 0, 0, 0);
        return swap.mapRect(withSideMoved(swap.mapRect(rect), side.transposed(), to.transposed(), swap.mapRect(bounds),
                                          aspect > 0 ? 1 / aspect : 0));
    }
    const double anchor = side.x() > 0 ? rect.left() : rect.right();
    const double room = side.x() > 0 ? bounds.right() - anchor : anchor - bounds.left();
    double width = std::min(std::max((to.x() - anchor) * side.x(), leastSide), room);
    double height = rect.height();
    if (aspect > 0) {
        width = std::min(width, bounds.height() * aspect);
        height = width / aspect;
    }
    return movedInside({side.x() > 0 ? anchor : anchor - width, rect.center().y() - height / 2, width, height}, bounds);
}

QRectF withCornerMoved(const QRectF &rect, QPoint corner, QPointF to, const QRectF &bounds, double aspect)
{
    const QPointF anchor(corner.x() > 0 ? rect.left() : rect.right(), corner.y() > 0 ? rect.top() : rect.bottom());
    const QPointF span(std::max((to.x() - anchor.x()) * corner.x(), leastSide) * corner.x(),
                       std::max((to.y() - anchor.y()) * corner.y(), leastSide) * corner.y());
    return spannedRect(anchor, anchor + span, bounds, aspect);
}

Qt::CursorShape resizeCursor(QPointF direction)
{
    constexpr std::array shapes{Qt::SizeHorCursor, Qt::SizeFDiagCursor, Qt::SizeVerCursor, Qt::SizeBDiagCursor};
    return shapes[size_t(std::lround(directionOf(direction) / 45) + 4) % 4];
}

} // namespace

QPointF ToolContext::fromFraction(QPointF fraction) const
{
    return inputToWidget.map(QPointF(fraction.x() * inputSize.width(), fraction.y() * inputSize.height()));
}

QPointF ToolContext::toFraction(QPointF at) const
{
    const QPointF place = inputToWidget.inverted().map(at);
    return {place.x() / inputSize.width(), place.y() / inputSize.height()};
}

QPointF ToolContext::toPlace(QPointF at) const
{
    const auto straight = [&](QPointF point) {
        const QPointF pixel = sourceToWidget.inverted().map(point);
        return QPointF(pixel.x() / sourceSize.width(), pixel.y() / sourceSize.height());
    };
    if (places.width() < 2 || places.height() < 2)
        return straight(at);
    // The map is small, but how far the warps move things changes slowly, so that is what is interpolated.
    const QSizeF size = document->geometry().size;
    const QTransform toWidget =
        QTransform::fromScale(size.width() / places.width(), size.height() / places.height()) * resultToWidget;
    const QPointF onMap = toWidget.inverted().map(at) - QPointF(0.5, 0.5);
    const double x = std::clamp(onMap.x(), 0., places.width() - 1.001),
                 y = std::clamp(onMap.y(), 0., places.height() - 1.001);
    QPointF place = straight(at);
    for (const QPoint corner : {QPoint(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const QPoint pixel = QPoint(int(x), int(y)) + corner;
        const Color known = places.pixel(pixel.x(), pixel.y());
        place += (QPointF(known.r, known.g) - straight(toWidget.map(pixel + QPointF(0.5, 0.5))))
                 * (1 - std::abs(x - pixel.x())) * (1 - std::abs(y - pixel.y()));
    }
    return place;
}

QPointF ToolContext::fromPlace(QPointF place) const
{
    const QTransform straight = QTransform::fromScale(sourceSize.width(), sourceSize.height()) * sourceToWidget;
    QPointF at = straight.map(place);
    for (int round = 0; round < 8 && !places.isNull(); ++round)
        at += 0.7 * (straight.map(place) - straight.map(toPlace(at)));
    return at;
}

double ToolContext::inWidget(double distance, QPointF place) const
{
    const QPointF pixel(place.x() * sourceSize.width(), place.y() * sourceSize.height());
    return distance * std::min(sourceSize.width(), sourceSize.height())
           * sourceToWidget.map(QLineF(pixel, pixel + QPointF(1, 0))).length();
}

Color pickedColor(const Color &stored, const ColorSpace &space)
{
    const Color color = space.toSrgb(stored);
    const auto limited = [](double value) { return std::clamp(value, 0.0, 1.0); };
    // Round the color through its text form, so that the mask is exactly what a saved recipe holds.
    return Color::fromText(Color{limited(color.r), limited(color.g), limited(color.b), 1}.toText()).value_or(Color());
}

bool changeBrush(CanvasTools &tools, int key, bool mayErase)
{
    CanvasTools::Brush brush = tools.brush();
    if (key == Qt::Key_E && mayErase)
        brush.erase = !brush.erase;
    else if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight)
        brush.radius = roundedTo(brush.radius * (key == Qt::Key_BracketLeft ? 0.8 : 1.25), 4);
    else
        return false;
    tools.setBrush(brush);
    return true;
}

void ToolContext::setNumber(const Parameter &parameter, double number) const
{
    document->setValue(id, parameter.id,
                       std::clamp(parameter.whole ? std::round(number) : number, parameter.min, parameter.max));
}

QList<Grip> frameGrips(const QRectF &rect, const QRectF &bounds, double aspect, const QTransform &toWidget,
                       const std::function<void(const QRectF &)> &change)
{
    struct Part {
        QPoint side;
        QString id, name;
    };
    const std::array<Part, 8> parts{{{{-1, -1}, "topLeft", Text::tr("Top left")},
                                     {{0, -1}, "top", Text::tr("Top")},
                                     {{1, -1}, "topRight", Text::tr("Top right")},
                                     {{1, 0}, "right", Text::tr("Right")},
                                     {{1, 1}, "bottomRight", Text::tr("Bottom right")},
                                     {{0, 1}, "bottom", Text::tr("Bottom")},
                                     {{-1, 1}, "bottomLeft", Text::tr("Bottom left")},
                                     {{-1, 0}, "left", Text::tr("Left")}}};
    const auto at = [&](QPoint part) {
        return toWidget.map(rect.center() + QPointF(part.x() * rect.width(), part.y() * rect.height()) / 2);
    };
    const QTransform fromWidget = toWidget.inverted();

    QList<Grip> grips;
    for (const Part &entry : parts) {
        const QPoint part = entry.side;
        const bool isCorner = part.manhattanLength() == 2;
        const auto move = [=](QPointF to, Qt::KeyboardModifiers modifiers) {
            const bool keep = aspect == 0 && modifiers.testFlag(Qt::ShiftModifier) && !rect.isEmpty();
            change((isCorner ? withCornerMoved : withSideMoved)(rect, part, fromWidget.map(to), bounds,
                                                                keep ? rect.width() / rect.height() : aspect));
        };
        const QPointF outward = toWidget.map(rect.center() + part) - at({});
        grips.append({entry.id, entry.name, at(part), move, Grip::Look::Square, resizeCursor(outward),
                      isCorner ? QLineF() : QLineF(at(part + part.transposed()), at(part - part.transposed()))});
    }
    return grips;
}

QRectF spannedRect(QPointF anchor, QPointF corner, const QRectF &bounds, double aspect)
{
    const QPointF span = corner - anchor;
    const double roomX = span.x() >= 0 ? bounds.right() - anchor.x() : anchor.x() - bounds.left();
    const double roomY = span.y() >= 0 ? bounds.bottom() - anchor.y() : anchor.y() - bounds.top();
    double width = std::min(std::abs(span.x()), roomX), height = std::min(std::abs(span.y()), roomY);
    if (aspect > 0) {
        // The point of the frame's diagonal that is nearest to the pointer.
        const double along = (std::abs(span.x()) * aspect + std::abs(span.y())) / (aspect * aspect + 1);
        height = std::min({along, roomY, roomX / aspect});
        width = height * aspect;
    }
    return QRectF(anchor, QSizeF(std::copysign(width, span.x()), std::copysign(height, span.y()))).normalized();
}

} // namespace pixkiln
