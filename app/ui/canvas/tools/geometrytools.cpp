#include "core/base/text.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/cropframe.h"
#include "ui/canvas/tools/tool.h"

#include <QJsonArray>
#include <QLocale>

namespace pixkiln {

namespace {

/// A shorter drag counts as a click.

class CropTool : public CanvasTool
{
public:
    QList<Grip> grips(const ToolContext &context) const override
    {
        return frameGrips(frame(context), bounds(context), context.tools->cropAspect(), context.inputToWidget,
                          [context](const QRectF &changed) { setCropFrame(*context.document, context.id, changed); });
    }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers) override
    {
        const QTransform toInput = context.inputToWidget.inverted();
        if (movesFrame(context, at)) {
            return Drag{[=, start = frame(context)](QPointF to, Qt::KeyboardModifiers) {
                moveFrame(context, start, toInput.map(to) - toInput.map(at));
            }};
        }
        const QPointF anchor = movedInside(toInput.map(at), bounds(context));
        return Drag{[=](QPointF to, Qt::KeyboardModifiers modifiers) {
            const double aspect = context.tools->cropAspect();
            const bool square = aspect == 0 && modifiers.testFlag(Qt::ShiftModifier);
            const QRectF drawn = spannedRect(anchor, toInput.map(to), bounds(context), square ? 1 : aspect);
            const QSizeF onScreen = context.inputToWidget.mapRect(drawn).size();
            if (std::min(onScreen.width(), onScreen.height()) >= leastDrag)
                setCropFrame(*context.document, context.id, drawn);
        }};
    }

    bool doubleClick(const ToolContext &context, QPointF at) override
    {
        if (context.inputToWidget.mapRect(frame(context)).contains(at))
            context.tools->done();
        return true;
    }

    bool key(const ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override
    {
        const QPointF direction = arrowDirection(key);
        if (key == Qt::Key_X)
            context.tools->swapCropAspect();
        else if (!direction.isNull())
            moveFrame(context, frame(context),
                      direction * std::ceil(1 / context.pixelSide) * (modifiers.testFlag(Qt::ShiftModifier) ? 10 : 1));
        return key == Qt::Key_X || !direction.isNull();
    }

    std::optional<Qt::CursorShape> cursor(const ToolContext &context, QPointF at) const override
    {
        return movesFrame(context, at) ? Qt::SizeAllCursor : Qt::CrossCursor;
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF>) const override
    {
        const QRectF rect = frame(context);
        const QPolygonF corners = context.inputToWidget.map(cornersOf(rect));
        dimOutside(painter, context.picture, corners);
        drawGrid(painter, corners, 3);
        drawOutline(painter, closedPath(corners));
        drawTag(painter, sizeText({int(rect.width()), int(rect.height())}),
                (corners.boundingRect() & context.pane).adjusted(4, 4, -4, -12), Qt::AlignBottom);
    }

private:
    static QRectF frame(const ToolContext &context) { return cropFrame(*context.document, context.id); }
    static QRectF bounds(const ToolContext &context) { return {QPointF(), context.inputSize}; }

    /// A frame around the whole picture cannot move, so a drag inside it draws a new frame.
    static bool movesFrame(const ToolContext &context, QPointF at)
    {
        return frame(context) != bounds(context) && context.inputToWidget.mapRect(frame(context)).contains(at);
    }

    static void moveFrame(const ToolContext &context, const QRectF &from, QPointF distance)
    {
        setCropFrame(*context.document, context.id, movedInside(from.translated(distance), bounds(context)));
    }
};

class StraightenTool : public CanvasTool
{
public:
    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers) override
    {
        return Drag{[this, at](QPointF to, Qt::KeyboardModifiers) {
                        m_line = {at, to};
                    },
                    [this, context] {
                        const QLineF line = std::exchange(m_line, {});
                        if (line.length() >= leastDrag)
                            turnTo(context, levelingAngle(context, line));
                    }};
    }

    bool key(const ToolContext &context, int key, Qt::KeyboardModifiers modifiers) override
    {
        const int turn = arrowDirection(key).x();
        const double by = modifiers.testFlag(Qt::ShiftModifier) ? 1 : 0.1;
        if (turn != 0)
            turnTo(context, roundedTo(context.value(angle(context).id).toDouble() + turn * by, 2));
        return turn != 0;
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF>) const override
    {
        constexpr int spacing = 72;
        const QRect area = context.picture.toRect();
        for (int x = area.left() + area.width() / 2 % spacing; x < area.right(); x += spacing)
            drawOutline(painter, QLineF(x, area.top(), x, area.bottom()), Line::Faint);
        for (int y = area.top() + area.height() / 2 % spacing; y < area.bottom(); y += spacing)
            drawOutline(painter, QLineF(area.left(), y, area.right(), y), Line::Faint);
        if (m_line.length() < leastDrag)
            return;

        painter.setPen(QPen(QColor(0, 0, 0, 130), 4.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(m_line);
        painter.setPen(QPen(Qt::white, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(m_line);
        drawTag(painter, Text::tr("%1°").arg(QLocale().toString(levelingAngle(context, m_line), 'f', 1)),
                movedInside({m_line.p2() + QPointF(-50, -44), QSizeF(100, 30)}, context.pane), Qt::AlignCenter);
    }

private:
    static const Parameter &angle(const ToolContext &context)
    {
        return *context.filter->parameter(context.filter->tool.parameters.first());
    }

    /// The first tilt also turns on the tool's bool parameter, if it has one, which crops away the empty corners.
    static void turnTo(const ToolContext &context, double degrees)
    {
        const Parameter &parameter = angle(context);
        Step step = context.step();
        if (const QString trim = context.filter->tool.parameters.value(1);
            !trim.isEmpty() && std::remainder(context.value(parameter.id).toDouble(), 90) == 0)
            step.values.insert(trim, true);
        step.values.insert(parameter.id, std::clamp(degrees, parameter.min, parameter.max));
        context.document->setStep(std::move(step), Text::tr("Straighten"), QStringLiteral("straighten"));
    }

    /// The angle nearest to the present one that makes `line` level or upright.
    static double levelingAngle(const ToolContext &context, const QLineF &line)
    {
        const QLineF inInput = context.inputToWidget.inverted().map(line);
        const double present = context.value(angle(context).id).toDouble();
        return roundedTo(present + std::remainder(-directionOf(inInput.p2() - inInput.p1()) - present, 90), 2);
    }

    QLineF m_line;
};

class CornersTool : public CanvasTool
{
public:
    QList<Grip> grips(const ToolContext &context) const override
    {
        const QPolygonF shape = corners(context);
        QList<Grip> grips;
        for (int i = 0; i < shape.size(); ++i) {
            const Parameter parameter = *context.filter->parameter(context.filter->tool.parameters.at(i));
            const auto move = [=](QPointF to, Qt::KeyboardModifiers) {
                QPolygonF moved = shape;
                moved[i] = movedInside(to, context.pane);
                const QPointF point = roundedTo(context.toFraction(moved[i]), 5);
                const Result<QJsonValue> value = checkValue(parameter, QJsonArray{point.x(), point.y()});
                // A rectangle in perspective is always convex, so refuse a move that makes it concave. If it already
                // is, allow any move.
                if (value && (isConvex(moved) || !isConvex(shape)))
                    context.document->setValue(context.id, parameter.id, *value);
            };
            grips.append({parameter.id, parameter.label, shape[i], move});
        }
        return grips;
    }

    std::optional<Qt::CursorShape> cursor(const ToolContext &, QPointF) const override { return std::nullopt; }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF>) const override
    {
        const QPolygonF shape = corners(context);
        dimOutside(painter, context.picture, shape);
        if (isConvex(shape))
            drawGrid(painter, shape, 4);
        drawOutline(painter, closedPath(shape));
    }

private:
    static QPolygonF corners(const ToolContext &context)
    {
        QPolygonF shape;
        for (const QString &id : context.filter->tool.parameters)
            shape.append(context.fromFraction(toPoint(context.value(id))));
        return shape;
    }

    static bool isConvex(const QPolygonF &shape)
    {
        for (qsizetype i = 0; i < shape.size(); ++i) {
            const QPointF corner = shape[(i + 1) % shape.size()];
            const QPointF in = corner - shape[i], out = shape[(i + 2) % shape.size()] - corner;
            if (in.x() * out.y() - in.y() * out.x() <= 1)
                return false;
        }
        return true;
    }
};

} // namespace

std::unique_ptr<CanvasTool> makeCropTool()
{
    return std::make_unique<CropTool>();
}

std::unique_ptr<CanvasTool> makeStraightenTool()
{
    return std::make_unique<StraightenTool>();
}

std::unique_ptr<CanvasTool> makeCornersTool()
{
    return std::make_unique<CornersTool>();
}

} // namespace pixkiln
