#pragma once

#include "core/base/text.h"
#include "ui/canvas/tools/tool.h"

namespace pixkiln {

/// The shape being edited, and the maps between a mask's units, source pixels and the widget.
class MaskSubject
{
public:
    explicit MaskSubject(const ToolContext &context)
        : m_context(context), m_shape(context.tools->maskShape()), m_size(context.sourceSize)
    {
    }

    const ToolContext &context() const { return m_context; }

    /// Null if the shape is something else.
    template <typename T>
    const T *as() const
    {
        const QList<MaskShape> &shapes = m_context.step().mask.shapes;
        return m_shape >= 0 && m_shape < shapes.size() ? std::get_if<T>(&shapes.at(m_shape).form) : nullptr;
    }

    template <typename T>
    void set(T form) const
    {
        if (!as<T>())
            return;
        Step step = m_context.step();
        step.mask.shapes[m_shape].form = std::move(form);
        m_context.document->setStep(std::move(step),
                                    Text::tr("%1: Mask").arg(m_context.document->stepName(m_context.id)),
                                    QStringLiteral("mask"));
    }

    /// The number of source pixels in one mask unit.
    double unit() const { return std::min(m_size.width(), m_size.height()); }
    QPointF pixels(QPointF place) const { return {place.x() * m_size.width(), place.y() * m_size.height()}; }
    QPointF pixelsAt(QPointF at) const { return pixels(m_context.toPlace(at)); }
    QPointF toWidget(QPointF place) const { return m_context.fromPlace(place); }

    QPointF placeAt(QPointF at) const
    {
        const QPointF pixel = pixelsAt(movedInside(at, m_context.pane));
        return storedPlace(pixel, m_size);
    }

    /// From distances along an ellipse's own axes to the widget.
    QTransform axesOf(const EllipseMask &ellipse) const
    {
        const QPointF center = m_context.sourceToWidget.inverted().map(toWidget(ellipse.center));
        return QTransform().translate(center.x(), center.y()).rotate(ellipse.angle).scale(unit(), unit())
               * m_context.sourceToWidget;
    }

private:
    ToolContext m_context;
    int m_shape;
    QSizeF m_size;
};

/// Paints strokes on a brush or an object, and draws lassos. What would start a slow search is committed only when the
/// pointer is released, and until then it is shown here.
class MaskPainting
{
public:
    Drag stroke(const MaskSubject &subject, QPointF at, Qt::KeyboardModifiers modifiers);
    Drag box(const MaskSubject &subject, QPointF at);
    /// A drag draws a new lasso, and a click adds a corner.
    Drag lasso(const MaskSubject &subject, QPointF at);
    void paint(QPainter &painter, const MaskSubject &subject) const;

private:
    BrushStroke m_stroke;
    QPolygonF m_outline; ///< In the widget.
};

} // namespace pixkiln
