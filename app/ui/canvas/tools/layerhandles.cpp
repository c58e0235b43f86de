#include "ui/canvas/tools/layerhandles.h"

#include "core/base/text.h"
#include "derived/drawing.h"
#include "ui/canvas/drawing.h"

#include <span>

namespace pixkiln {

LayerHandles::LayerHandles(const ToolContext &context, const StepId &id)
    : m_context(context), m_id(id), m_layer(context.document->step(id).layer.value_or(Layer()))
{
    const Geometry &all = context.document->geometry();
    const StepGeometry geometry = all.steps.value(id);
    m_under = geometry.inputSize;
    m_toWidget = toTransform(geometry.inputToSource) * toTransform(geometry.photoToSource * all.toSource).inverted()
                 * context.resultToWidget;
    QRectF frame({}, geometry.layerSize);
    if (const auto *text = std::get_if<TextSource>(&m_layer.source))
        frame = artworkOf(*text, geometry.inputSize, context.document->fields()).frame;
    else if (const auto *shape = std::get_if<ShapeSource>(&m_layer.source))
        frame = artworkOf(*shape, geometry.inputSize).bounds;
    m_frame = artworkPlacement(m_layer, frame, geometry.inputSize).map(cornersOf(frame));
}

StepId LayerHandles::layerAt(const ToolContext &context, QPointF at)
{
    const auto covers = [&](const Step *step) {
        return step && step->layer && LayerHandles(context, step->id).corners().containsPoint(at, Qt::OddEvenFill);
    };
    const QList<const Step *> shown = enabledSteps(context.document->renderableRecipe());
    const auto found = std::find_if(shown.rbegin(), shown.rend(), covers);
    return found == shown.rend() ? StepId() : (*found)->id;
}

QPolygonF LayerHandles::corners() const
{
    return m_toWidget.map(m_frame);
}

void LayerHandles::set(const Layer &layer) const
{
    if (!m_context.document->hasStep(m_id))
        return;
    Step step = m_context.document->step(m_id);
    step.layer = layer;
    m_context.document->setStep(std::move(step), Text::tr("%1: Position").arg(m_context.document->stepName(m_id)),
                                QStringLiteral("layer"));
}

QPointF LayerHandles::placeAt(QPointF at) const
{
    const QPointF pixel = m_toWidget.inverted().map(movedInside(at, m_context.pane));
    return storedPlace(pixel, m_under);
}

QList<Grip> LayerHandles::grips() const
{
    const LayerHandles self = *this;
    const auto widgetAt = [&](QPointF place) {
        return m_toWidget.map(QPointF(place.x() * m_under.width(), place.y() * m_under.height()));
    };
    QList<Grip> grips;
    if (const auto *shape = std::get_if<ShapeSource>(&m_layer.source)) {
        for (qsizetype index = 0; index < 2 && shape->points.size() == 2; ++index) {
            grips << Grip{"point" + QString::number(index), Text::tr("End"), widgetAt(shape->points[index]),
                          [=](QPointF to, Qt::KeyboardModifiers) {
                              Layer layer = self.m_layer;
                              std::get<ShapeSource>(layer.source).points[index] = self.placeAt(to);
                              self.set(layer);
                          },
                          Grip::Look::Square};
        }
        return grips;
    }

    const QPointF center = widgetAt(m_layer.center);
    const QPolygonF at = corners();
    for (int index = 0; const char *id : {"topLeft", "topRight", "bottomRight", "bottomLeft"}) {
        const QPointF corner = at[index++];
        grips << Grip{
            id, Text::tr("Size"), corner,
            [=](QPointF to, Qt::KeyboardModifiers) {
                const double factor = QLineF(center, to).length() / std::max(QLineF(center, corner).length(), 1.);
                Layer layer = self.m_layer;
                if (auto *text = std::get_if<TextSource>(&layer.source); text && layer.width == 0)
                    text->size = std::clamp(roundedTo(text->size * factor, 4), 0.002, 2.);
                else
                    layer.width = std::clamp(
                        roundedTo(QLineF(self.m_frame[0], self.m_frame[1]).length() * factor / self.m_under.width(), 4),
                        0.002, 20.);
                self.set(layer);
            },
            Grip::Look::Square};
    }
    QLineF arm((at[2] + at[3]) / 2, (at[0] + at[1]) / 2);
    arm.setLength(arm.length() + 26);
    const auto turnTo = [=](QPointF point) {
        return directionOf(self.m_toWidget.inverted().map(point) - self.m_toWidget.inverted().map(center));
    };
    return grips << Grip{"angle",
                         Text::tr("Angle"),
                         arm.p2(),
                         [=](QPointF to, Qt::KeyboardModifiers modifiers) {
                             Layer layer = self.m_layer;
                             layer.angle = snappedAngle(
                                 std::remainder(layer.angle + turnTo(to) - turnTo(arm.p2()), 360), modifiers);
                             if (const double off = std::remainder(layer.angle, 90);
                                 std::abs(off) < 2 && !modifiers.testFlag(Qt::ControlModifier))
                                 layer.angle = std::round(layer.angle - off);
                             self.set(layer);
                         },
                         Grip::Look::Ring,
                         Qt::PointingHandCursor};
}

QPointF LayerHandles::snapped(QPointF shift) const
{
    const QRectF box = m_frame.boundingRect().translated(shift);
    const auto pull = [reach = 7 / pixelSide()](double low, double high, double length) {
        const double nearest = std::min({-low, (length - low - high) / 2, length - high},
                                        [](double a, double b) { return std::abs(a) < std::abs(b); });
        return std::abs(nearest) < reach ? nearest : 0;
    };
    return shift
           + QPointF(pull(box.left(), box.right(), m_under.width()), pull(box.top(), box.bottom(), m_under.height()));
}

Drag LayerHandles::drag(QPointF at) const
{
    return {[self = *this, at](QPointF to, Qt::KeyboardModifiers modifiers) {
        const QTransform toPixels = self.m_toWidget.inverted();
        Layer layer = self.m_layer;
        auto *shape = std::get_if<ShapeSource>(&layer.source);
        QPointF shift = toPixels.map(movedInside(to, self.m_context.pane)) - toPixels.map(at);
        if (!shape && !modifiers.testFlag(Qt::ControlModifier))
            shift = self.snapped(shift);
        for (QPointF &place :
             shape ? std::span(shape->points.data(), shape->points.size()) : std::span(&layer.center, 1))
            place = storedPlace(QPointF(place.x() * self.m_under.width(), place.y() * self.m_under.height()) + shift,
                                self.m_under);
        self.set(layer);
    }};
}

void LayerHandles::paint(QPainter &painter) const
{
    const bool isShape = std::holds_alternative<ShapeSource>(m_layer.source);
    const QPolygonF at = corners();
    drawOutline(painter, closedPath(at), isShape ? Line::Faint : Line::Solid);
    if (!isShape)
        drawOutline(painter, QLineF((at[0] + at[1]) / 2, grips().last().at));
}

} // namespace pixkiln
