#include "core/plugin/scope.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/layerhandles.h"
#include "ui/canvas/tools/tool.h"

#include <QJsonArray>

namespace pixkiln {

namespace {

constexpr double armLength = 72;
constexpr double leastRadius = 18;

/// An angle whose slider is painted in colors is a hue, which has no direction in the picture.
bool isDirection(const Parameter &parameter)
{
    return parameter.type == Parameter::Type::Angle && (parameter.track.isEmpty() || !parameter.around.isEmpty());
}

/// The grips of a step's parameters, and the lines that go with them.
class Handles
{
public:
    explicit Handles(const ToolContext &context) : m_context(context)
    {
        if (!context.filter || !context.step().enabled)
            return;
        for (const Parameter &parameter : context.filter->parameters) {
            if (context.filter->tool.parameters.contains(parameter.id)
                || !isVisible(parameter, *context.filter, context.step().values))
                continue;
            if (parameter.type == Parameter::Type::Point)
                addPoint(parameter);
            else if (parameter.type == Parameter::Type::Rect)
                addRect(parameter);
            else if (isDirection(parameter))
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
            parameter.around.isEmpty() ? QPointF(0.5, 0.5) : toPoint(m_context.value(parameter.around));
        return {center.x() * m_context.inputSize.width(), center.y() * m_context.inputSize.height()};
    }

    void addPoint(const Parameter &parameter)
    {
        const auto move = [context = m_context, parameter](QPointF to, Qt::KeyboardModifiers) {
            const QPointF point = roundedTo(context.toFraction(movedInside(to, context.pane)), 5);
            if (const Result<QJsonValue> value = checkValue(parameter, QJsonArray{point.x(), point.y()}))
                context.document->setValue(context.id, parameter.id, *value);
        };
        grips.append(
            {parameter.id, parameter.label, m_context.fromFraction(toPoint(m_context.value(parameter.id))), move});
    }

    void addRect(const Parameter &parameter)
    {
        const QRectF bounds(QPointF(), m_context.inputSize);
        const QTransform toPixels = QTransform::fromScale(bounds.width(), bounds.height());
        const QRectF rect = toPixels.mapRect(toRect(m_context.value(parameter.id)));
        const auto change = [context = m_context, parameter, toPixels](const QRectF &changed) {
            const QRectF part = toPixels.inverted().mapRect(changed);
            const QJsonArray numbers{roundedTo(part.x(), 5), roundedTo(part.y(), 5), roundedTo(part.width(), 5),
                                     roundedTo(part.height(), 5)};
            if (const Result<QJsonValue> value = checkValue(parameter, numbers))
                context.document->setValue(context.id, parameter.id, *value);
        };
        const auto move = [=, fromWidget = m_context.inputToWidget.inverted()](QPointF to, Qt::KeyboardModifiers) {
            change(movedInside(rect.translated(fromWidget.map(to) - rect.center()), bounds));
        };
        grips.append({parameter.id, parameter.label, m_context.inputToWidget.map(rect.center()), move});
        for (Grip &grip : frameGrips(rect, bounds | rect, 0, m_context.inputToWidget, change)) {
            grip.id.prepend(parameter.id + u'.');
            grips.append(std::move(grip));
        }
        lines.append(closedPath(m_context.inputToWidget.map(cornersOf(rect))));
    }

    void addAngle(const Parameter &parameter)
    {
        // A step that rotates the picture also rotates its own input on screen, so its angle is measured in screen
        // coordinates.
        const QPointF hub = m_context.inputToWidget.map(centerOf(parameter));
        const QTransform toWidget = m_context.filter->changesGeometry() ? QTransform() : m_context.inputToWidget;
        const QPointF center = toWidget.inverted().map(hub);
        const double angle = m_context.value(parameter.id).toDouble();
        QLineF arm(hub, toWidget.map(center + unitVector(angle)));
        arm.setLength(armLength);

        const auto move = [=, context = m_context](QPointF to, Qt::KeyboardModifiers modifiers) {
            // Of the equivalent angles (modulo 360°), choose the one nearest to the present value that the slider can
            // show.
            const double present = context.value(parameter.id).toDouble();
            double turned = present + std::remainder(directionOf(toWidget.inverted().map(to) - center) - present, 360);
            if (turned > parameter.softMax && turned - 360 >= parameter.softMin)
                turned -= 360;
            else if (turned < parameter.softMin && turned + 360 <= parameter.softMax)
                turned += 360;
            context.setNumber(parameter, snappedAngle(turned, modifiers));
        };
        grips.append({parameter.id, parameter.label, arm.p2(), move, Grip::Look::Ring, Qt::PointingHandCursor});
        QPainterPath line(arm.p1());
        line.lineTo(arm.p2());
        lines.append(line);
    }

    void addRadius(const Parameter &parameter)
    {
        const QSize size = m_context.inputSize;
        const bool inPixels = parameter.type != Parameter::Type::Float;
        const double unit = inPixels ? 1 : std::min(size.width(), size.height());
        const QPointF center = centerOf(parameter);
        const double radius = m_context.value(parameter.id).toDouble() * unit;

        // Put the grip on a visible part of the circle, clear of the center's grip and of an angle's arm at 0°.
        const double pixel = m_context.inputToWidget.map(QLineF(center, center + QPointF(1, 0))).length();
        const double beyond = std::max(leastRadius / pixel - radius, 0.0);
        const auto gripAt = [&](double direction) {
            return m_context.inputToWidget.map(center + unitVector(direction) * (radius + beyond));
        };
        constexpr std::array directions{30.0, 150.0, -30.0, -150.0, 0.0, 180.0, 90.0, -90.0};
        const auto inView =
            std::ranges::find_if(directions, [&](double d) { return m_context.pane.contains(gripAt(d)); });

        const auto move = [=, context = m_context](QPointF to, Qt::KeyboardModifiers) {
            const double distance = QLineF(center, context.inputToWidget.inverted().map(to)).length();
            // For a tiny circle, the grip sits outside it. That offset fades out as the grip is dragged outward.
            const double lag = beyond * std::clamp(2 - distance * pixel / leastRadius, 0.0, 1.0);
            context.setNumber(parameter, roundedTo((distance - lag) / unit, inPixels ? 1 : 4));
        };
        grips.append({parameter.id, parameter.label, gripAt(inView == directions.end() ? directions[0] : *inView), move,
                      Grip::Look::Ring, Qt::PointingHandCursor});
        lines.append(m_context.inputToWidget.map(ellipsePath(center, radius, radius)));
    }

    const ToolContext &m_context;
};

bool isLayer(const ToolContext &context)
{
    return context.id && context.step().layer && context.document->isOn(context.id)
           && !context.document->isLoadingAssets();
}

bool isOnCurrentLayer(const ToolContext &context, QPointF at)
{
    return isLayer(context) && LayerHandles(context, context.id).corners().containsPoint(at, Qt::OddEvenFill);
}

class HandlesTool : public CanvasTool
{
public:
    bool needsStep() const override { return false; }

    QList<Grip> grips(const ToolContext &context) const override
    {
        return isLayer(context) ? LayerHandles(context, context.id).grips() : Handles(context).grips;
    }

    /// A click selects a layer, unless the picture is large enough for the press to be the start of a pan.
    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers) override
    {
        if (context.tools->mode() == CanvasTools::Mode::Typing)
            context.tools->finish();
        const StepId hit = context.canPan ? StepId() : LayerHandles::layerAt(context, at);
        if (hit && hit != context.id
            && !(isOnCurrentLayer(context, at)
                 && stepIndex(context.document->recipe(), hit) < stepIndex(context.document->recipe(), context.id))) {
            context.document->setCurrentStep(hit);
            return Drag();
        }
        return isOnCurrentLayer(context, at) ? std::optional(LayerHandles(context, context.id).drag(at)) : std::nullopt;
    }

    bool doubleClick(const ToolContext &context, QPointF at) override
    {
        if (isOnCurrentLayer(context, at))
            context.tools->editContent();
        return context.tools->mode() == CanvasTools::Mode::Typing;
    }

    std::optional<Qt::CursorShape> cursor(const ToolContext &context, QPointF at) const override
    {
        return isOnCurrentLayer(context, at) ? std::optional(Qt::SizeAllCursor) : std::nullopt;
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF>) const override
    {
        if (isLayer(context))
            LayerHandles(context, context.id).paint(painter);
        const Handles handles(context);
        for (const QPainterPath &line : handles.lines)
            drawOutline(painter, line);
    }
};

class EyedropperTool : public CanvasTool
{
public:
    bool followsPointer(const ToolContext &) const override { return true; }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers) override
    {
        context.sample(at, [context](const Color &stored) {
            const Color color = context.document->source().colorSpace().toSrgb(stored);
            const auto limited = [](double value) { return std::clamp(value, 0.0, 1.0); };
            context.tools->deliverColor({limited(color.r), limited(color.g), limited(color.b), 1});
        });
        return Drag();
    }

    void paint(QPainter &painter, const ToolContext &, std::optional<QPointF> pointer) const override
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
