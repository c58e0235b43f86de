#include "core/plugin/scope.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tool.h"

#include <QJsonArray>

namespace pixkiln {

namespace {

constexpr double armLength = 72;
constexpr double leastRadius = 18;

/// The grips of a step's parameters, and the lines that go with them.
class Handles
{
public:
    explicit Handles(const Stage &stage) : m_stage(stage)
    {
        if (!stage.step().enabled)
            return;
        for (const Parameter &parameter : stage.filter->parameters) {
            if (stage.filter->tool.parameters.contains(parameter.id)
                || !isVisible(parameter, *stage.filter, stage.step().values))
                continue;
            if (parameter.type == Parameter::Type::Point)
                addPoint(parameter);
            else if (parameter.type == Parameter::Type::Rect)
                addRect(parameter);
            else if (parameter.type == Parameter::Type::Angle)
                addAngle(parameter);
            else if (parameter.isNumber() && !parameter.around.isEmpty())
                addRadius(parameter);
        }
    }

    QList<Grip> grips;
    QList<QPainterPath> lines;

private:
    QPointF centerOf(const Parameter &parameter) const
    {
        const QPointF center =
            parameter.around.isEmpty() ? QPointF(0.5, 0.5) : toPoint(m_stage.value(parameter.around));
        return {center.x() * m_stage.inputSize.width(), center.y() * m_stage.inputSize.height()};
    }

    void addPoint(const Parameter &parameter)
    {
        const auto move = [stage = m_stage, parameter](QPointF to, Qt::KeyboardModifiers) {
            const QPointF point = roundedTo(stage.toFraction(movedInside({to, QSizeF(0, 0)}, stage.pane).topLeft()), 5);
            if (const Result<QJsonValue> value = checkValue(parameter, QJsonArray{point.x(), point.y()}))
                stage.document->setValue(stage.index, parameter.id, *value);
        };
        grips.append({parameter.id, parameter.label, m_stage.fromFraction(toPoint(m_stage.value(parameter.id))), move});
    }

    void addRect(const Parameter &parameter)
    {
        const QRectF bounds(QPointF(), m_stage.inputSize);
        const QTransform toPixels = QTransform::fromScale(bounds.width(), bounds.height());
        const QRectF rect = toPixels.mapRect(toRect(m_stage.value(parameter.id)));
        const auto change = [stage = m_stage, parameter, toPixels](const QRectF &changed) {
            const QRectF part = toPixels.inverted().mapRect(changed);
            const QJsonArray numbers{roundedTo(part.x(), 5), roundedTo(part.y(), 5), roundedTo(part.width(), 5),
                                     roundedTo(part.height(), 5)};
            if (const Result<QJsonValue> value = checkValue(parameter, numbers))
                stage.document->setValue(stage.index, parameter.id, *value);
        };
        const auto move = [=, fromWidget = m_stage.inputToWidget.inverted()](QPointF to, Qt::KeyboardModifiers) {
            change(movedInside(rect.translated(fromWidget.map(to) - rect.center()), bounds));
        };
        grips.append({parameter.id, parameter.label, m_stage.inputToWidget.map(rect.center()), move});
        for (Grip &grip : frameGrips(rect, bounds | rect, 0, m_stage.inputToWidget, change)) {
            grip.id.prepend(parameter.id + u'.');
            grips.append(std::move(grip));
        }
        lines.append(closedPath(m_stage.inputToWidget.map(cornersOf(rect))));
    }

    void addAngle(const Parameter &parameter)
    {
        // A step that turns the picture turns its own input on screen, so its angle is measured against the screen.
        const QPointF hub = m_stage.inputToWidget.map(centerOf(parameter));
        const QTransform toWidget = m_stage.filter->changesGeometry() ? QTransform() : m_stage.inputToWidget;
        const QPointF center = toWidget.inverted().map(hub);
        const double angle = m_stage.value(parameter.id).toDouble();
        QLineF arm(hub, toWidget.map(center + unitVector(angle)));
        arm.setLength(armLength);

        const auto move = [=, stage = m_stage](QPointF to, Qt::KeyboardModifiers modifiers) {
            // Of the angles that point that way, the nearest to the present one that the slider can show.
            const double present = stage.value(parameter.id).toDouble();
            double turned = present + std::remainder(directionOf(toWidget.inverted().map(to) - center) - present, 360);
            if (turned > parameter.softMax && turned - 360 >= parameter.softMin)
                turned -= 360;
            else if (turned < parameter.softMin && turned + 360 <= parameter.softMax)
                turned += 360;
            stage.setNumber(parameter, snappedAngle(turned, modifiers));
        };
        grips.append({parameter.id, parameter.label, arm.p2(), move, Grip::Look::Ring, Qt::PointingHandCursor});
        QPainterPath line(arm.p1());
        line.lineTo(arm.p2());
        lines.append(line);
    }

    void addRadius(const Parameter &parameter)
    {
        const QSize size = m_stage.inputSize;
        const bool inPixels = parameter.type != Parameter::Type::Float;
        const double unit = inPixels ? 1 : std::min(size.width(), size.height());
        const QPointF center = centerOf(parameter);
        const double radius = m_stage.value(parameter.id).toDouble() * unit;

        // The grip sits wherever the circle is in view, away from the arm of an angle at 0, and clear of the center's.
        const double pixel = m_stage.inputToWidget.map(QLineF(center, center + QPointF(1, 0))).length();
        const double beyond = std::max(leastRadius / pixel - radius, 0.0);
        const auto gripAt = [&](double direction) {
            return m_stage.inputToWidget.map(center + unitVector(direction) * (radius + beyond));
        };
        constexpr std::array directions{30.0, 150.0, -30.0, -150.0, 0.0, 180.0, 90.0, -90.0};
        const auto inView =
            std::ranges::find_if(directions, [&](double d) { return m_stage.pane.contains(gripAt(d)); });

        const auto move = [=, stage = m_stage](QPointF to, Qt::KeyboardModifiers) {
            const double distance = QLineF(center, stage.inputToWidget.inverted().map(to)).length();
            // A circle that starts inside its grip catches up with it on the way out.
            const double lag = beyond * std::clamp(2 - distance * pixel / leastRadius, 0.0, 1.0);
            stage.setNumber(parameter, roundedTo((distance - lag) / unit, inPixels ? 1 : 4));
        };
        grips.append({parameter.id, parameter.label, gripAt(inView == directions.end() ? directions[0] : *inView), move,
                      Grip::Look::Ring, Qt::PointingHandCursor});
        lines.append(m_stage.inputToWidget.map(ellipsePath(center, radius, radius)));
    }

    const Stage &m_stage;
};

class HandlesTool : public CanvasTool
{
public:
    QList<Grip> grips(const Stage &stage) const override { return Handles(stage).grips; }
    std::optional<Qt::CursorShape> cursor(const Stage &, QPointF) const override { return std::nullopt; }

    void paint(QPainter &painter, const Stage &stage, std::optional<QPointF>) const override
    {
        const Handles handles(stage);
        for (const QPainterPath &line : handles.lines)
            drawOutline(painter, line);
    }
};

class EyedropperTool : public CanvasTool
{
public:
    bool followsPointer(const Stage &) const override { return true; }

    std::optional<Drag> press(const Stage &stage, QPointF at, Qt::KeyboardModifiers) override
    {
        stage.sample(at, [stage](const Color &stored) {
            const Color color = stage.document->source().colorSpace().toSrgb(stored);
            const auto limited = [](double value) { return std::clamp(value, 0.0, 1.0); };
            stage.tools->deliverColor({limited(color.r), limited(color.g), limited(color.b), 1});
        });
        return Drag();
    }

    void paint(QPainter &painter, const Stage &, std::optional<QPointF> pointer) const override
    {
        if (pointer)
            drawOutline(painter, ellipsePath(*pointer, 9, 9));
    }
};

} // namespace

std::unique_ptr<CanvasTool> makeHandlesTool()
{
    return std::make_unique<HandlesTool>();
}

std::unique_ptr<CanvasTool> makeEyedropperTool()
{
    return std::make_unique<EyedropperTool>();
}

} // namespace pixkiln
