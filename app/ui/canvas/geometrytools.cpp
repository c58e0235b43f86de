#include "core/base/text.h"
#include "ui/canvas/cropframe.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tool.h"

#include <QJsonArray>
#include <QLocale>

namespace pixkiln {

namespace {

/// A shorter drag than this is a click that slipped.
constexpr double leastDrag = 6;

class CropTool : public CanvasTool
{
public:
    QList<Grip> grips(const Stage &stage) const override
    {
        return frameGrips(frame(stage), bounds(stage), stage.tools->cropAspect(), stage.inputToWidget,
                          [stage](const QRectF &changed) { setCropFrame(*stage.document, stage.index, changed); });
    }

    std::optional<Drag> press(const Stage &stage, QPointF at, Qt::KeyboardModifiers) override
    {
        const QTransform toInput = stage.inputToWidget.inverted();
        if (movesFrame(stage, at)) {
            return Drag{[=, start = frame(stage)](QPointF to, Qt::KeyboardModifiers) {
                moveFrame(stage, start, toInput.map(to) - toInput.map(at));
            }};
        }
        const QPointF anchor = movedInside({toInput.map(at), QSizeF(0, 0)}, bounds(stage)).topLeft();
        return Drag{[=](QPointF to, Qt::KeyboardModifiers modifiers) {
            const double aspect = stage.tools->cropAspect();
            const bool square = aspect == 0 && modifiers.testFlag(Qt::ShiftModifier);
            const QRectF drawn = spannedRect(anchor, toInput.map(to), bounds(stage), square ? 1 : aspect);
            const QSizeF onScreen = stage.inputToWidget.mapRect(drawn).size();
            if (std::min(onScreen.width(), onScreen.height()) >= leastDrag)
                setCropFrame(*stage.document, stage.index, drawn);
        }};
    }

    bool doubleClick(const Stage &stage, QPointF at) override
    {
        if (stage.inputToWidget.mapRect(frame(stage)).contains(at))
            stage.tools->finish();
        return true;
    }

    bool key(const Stage &stage, int key, Qt::KeyboardModifiers modifiers) override
    {
        const QPointF direction = arrowDirection(key);
        if (key == Qt::Key_X)
            stage.tools->swapCropAspect();
        else if (!direction.isNull())
            moveFrame(stage, frame(stage),
                      direction * std::ceil(1 / stage.pixelSide) * (modifiers.testFlag(Qt::ShiftModifier) ? 10 : 1));
        return key == Qt::Key_X || !direction.isNull();
    }

    std::optional<Qt::CursorShape> cursor(const Stage &stage, QPointF at) const override
    {
        return movesFrame(stage, at) ? Qt::SizeAllCursor : Qt::CrossCursor;
    }

    void paint(QPainter &painter, const Stage &stage, std::optional<QPointF>) const override
    {
        const QRectF rect = frame(stage);
        const QPolygonF corners = stage.inputToWidget.map(cornersOf(rect));
        dimOutside(painter, stage.picture, corners);
        drawGrid(painter, corners, 3);
        drawOutline(painter, closedPath(corners));
        drawTag(painter, Text::tr("%1 × %2").arg(int(rect.width())).arg(int(rect.height())),
                (corners.boundingRect() & stage.pane).adjusted(4, 4, -4, -12), Qt::AlignBottom);
    }

private:
    static QRectF frame(const Stage &stage) { return cropFrame(*stage.document, stage.index); }
    static QRectF bounds(const Stage &stage) { return {QPointF(), stage.inputSize}; }

    /// A frame around the whole picture has nowhere to go, so a drag in it draws a new one.
    static bool movesFrame(const Stage &stage, QPointF at)
    {
        return frame(stage) != bounds(stage) && stage.inputToWidget.mapRect(frame(stage)).contains(at);
    }

    static void moveFrame(const Stage &stage, const QRectF &from, QPointF distance)
    {
        setCropFrame(*stage.document, stage.index, movedInside(from.translated(distance), bounds(stage)));
    }
};

class StraightenTool : public CanvasTool
{
public:
    std::optional<Drag> press(const Stage &stage, QPointF at, Qt::KeyboardModifiers) override
    {
        return Drag{[this, at](QPointF to, Qt::KeyboardModifiers) {
                        m_line = {at, to};
                    },
                    [this, stage] {
                        const QLineF line = std::exchange(m_line, {});
                        if (line.length() >= leastDrag)
                            turnTo(stage, levelingAngle(stage, line));
                    }};
    }

    bool key(const Stage &stage, int key, Qt::KeyboardModifiers modifiers) override
    {
        const int turn = arrowDirection(key).x();
        const double by = modifiers.testFlag(Qt::ShiftModifier) ? 1 : 0.1;
        if (turn != 0)
            turnTo(stage, roundedTo(stage.value(angle(stage).id).toDouble() + turn * by, 2));
        return turn != 0;
    }

    void paint(QPainter &painter, const Stage &stage, std::optional<QPointF>) const override
    {
        constexpr int spacing = 72;
        const QRect area = stage.picture.toRect();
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
        drawTag(painter, Text::tr("%1°").arg(QLocale().toString(levelingAngle(stage, m_line), 'f', 1)),
                movedInside({m_line.p2() + QPointF(-50, -44), QSizeF(100, 30)}, stage.pane), Qt::AlignCenter);
    }

private:
    static const Parameter &angle(const Stage &stage)
    {
        return *stage.filter->parameter(stage.filter->tool.parameters.first());
    }

    /// The first tilt also switches on the tool's bool, if it has one, which cuts away the empty corners.
    static void turnTo(const Stage &stage, double degrees)
    {
        const Parameter &parameter = angle(stage);
        Step step = stage.step();
        if (const QString trim = stage.filter->tool.parameters.value(1);
            !trim.isEmpty() && std::remainder(stage.value(parameter.id).toDouble(), 90) == 0)
            step.values.insert(trim, true);
        step.values.insert(parameter.id, std::clamp(degrees, parameter.min, parameter.max));
        stage.document->setStep(stage.index, std::move(step), Text::tr("Straighten"), QStringLiteral("straighten"));
    }

    /// The angle nearest to the present one that makes `line` level or upright.
    static double levelingAngle(const Stage &stage, const QLineF &line)
    {
        const QLineF inInput = stage.inputToWidget.inverted().map(line);
        const double present = stage.value(angle(stage).id).toDouble();
        return roundedTo(present + std::remainder(-directionOf(inInput.p2() - inInput.p1()) - present, 90), 2);
    }

    QLineF m_line;
};

class CornersTool : public CanvasTool
{
public:
    QList<Grip> grips(const Stage &stage) const override
    {
        const QPolygonF shape = corners(stage);
        QList<Grip> grips;
        for (int i = 0; i < shape.size(); ++i) {
            const Parameter parameter = *stage.filter->parameter(stage.filter->tool.parameters.at(i));
            const auto move = [=](QPointF to, Qt::KeyboardModifiers) {
                QPolygonF moved = shape;
                moved[i] = movedInside({to, QSizeF(0, 0)}, stage.pane).topLeft();
                const QPointF point = roundedTo(stage.toFraction(moved[i]), 5);
                const Result<QJsonValue> value = checkValue(parameter, QJsonArray{point.x(), point.y()});
                // No view of a rectangle has a dent. A shape that has one already may be dragged out of it.
                if (value && (isConvex(moved) || !isConvex(shape)))
                    stage.document->setValue(stage.index, parameter.id, *value);
            };
            grips.append({parameter.id, parameter.label, shape[i], move});
        }
        return grips;
    }

    std::optional<Qt::CursorShape> cursor(const Stage &, QPointF) const override { return std::nullopt; }

    void paint(QPainter &painter, const Stage &stage, std::optional<QPointF>) const override
    {
        const QPolygonF shape = corners(stage);
        dimOutside(painter, stage.picture, shape);
        if (isConvex(shape))
            drawGrid(painter, shape, 4);
        drawOutline(painter, closedPath(shape));
    }

private:
    static QPolygonF corners(const Stage &stage)
    {
        QPolygonF shape;
        for (const QString &id : stage.filter->tool.parameters)
            shape.append(stage.fromFraction(toPoint(stage.value(id))));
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
