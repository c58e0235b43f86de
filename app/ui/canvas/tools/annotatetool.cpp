#include "core/base/limits.h"
#include "core/base/text.h"
#include "derived/drawing.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/tool.h"

namespace pixkiln {

namespace {

using Kind = ShapeSource::Kind;

int nextMarker(const Recipe &recipe)
{
    int highest = 0;
    for (const Step *step : allSteps(recipe)) {
        if (const auto *shape = step->layer ? std::get_if<ShapeSource>(&step->layer->source) : nullptr)
            highest = std::max(highest, std::min(shape->label.toInt(), limits::steps));
    }
    return highest + 1;
}

/// With Shift, lines turn in steps, and boxes are square.
QPointF constrained(Kind kind, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers)
{
    return kind == Kind::Arrow || kind == Kind::Line ? snappedEnd(from, to, modifiers)
                                                     : snappedCorner(from, to, modifiers);
}

/// Draws the shape itself during the drag, and adds it as a layer at the end.
class AnnotateTool : public CanvasTool
{
public:
    bool needsStep() const override { return false; }
    bool followsPointer(const ToolContext &) const override { return true; }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers) override
    {
        const auto placeAt = [context](QPointF point) {
            const QSizeF size = context.document->geometry().size;
            const QPointF pixel = context.resultToWidget.inverted().map(movedInside(point, context.pane));
            return storedPlace(pixel, size);
        };
        m_shape = context.tools->shape();
        m_shape.points = {placeAt(at)};
        if (m_shape.kind == Kind::Marker)
            m_shape.label = QString::number(nextMarker(context.document->recipe()));
        if (m_shape.kind == Kind::Cover)
            m_shape.color = {0, 0, 0, 1};
        const Move move = [=, this, last = at](QPointF to, Qt::KeyboardModifiers modifiers) mutable {
            if (QLineF(last, to).length() < 3 || m_shape.points.size() >= limits::brushPoints)
                return;
            last = to;
            if (m_shape.kind != Kind::Pen)
                m_shape.points.resize(m_shape.kind == Kind::Marker ? 0 : 1);
            m_shape.points << placeAt(m_shape.kind == Kind::Pen ? to : constrained(m_shape.kind, at, to, modifiers));
        };
        return Drag{move, [=, this] {
                        const bool adds = isWhole();
                        if (const ShapeSource shape = std::exchange(m_shape, {}); adds)
                            context.document->addSteps({Step{.layer = Layer{shape}}},
                                                       Text::tr("Add %1").arg(nameOf(shape.kind)));
                    }};
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF>) const override
    {
        if (!isWhole())
            return;
        painter.save();
        painter.setTransform(context.resultToWidget, true);
        artworkOf(m_shape, context.document->geometry().size).paint(painter);
        painter.restore();
    }

private:
    bool isWhole() const
    {
        return m_shape.points.size() >= (m_shape.kind == Kind::Marker || m_shape.kind == Kind::Pen ? 1 : 2);
    }

    ShapeSource m_shape;
};

} // namespace

std::unique_ptr<CanvasTool> makeAnnotateTool()
{
    return std::make_unique<AnnotateTool>();
}

} // namespace pixkiln
