#pragma once

#include "ui/canvas/tools/tool.h"

namespace pixkiln {

/// Where a layer lies on the canvas, and how it is moved, scaled and turned there.
class LayerHandles
{
public:
    /// `id` must be a layer.
    LayerHandles(const ToolContext &context, const StepId &id);
    /// The topmost layer that shows at a position in the widget; null if there is none.
    static StepId layerAt(const ToolContext &context, QPointF at);

    /// In the widget, clockwise from the layer's own top left.
    QPolygonF corners() const;
    /// How many widget units a pixel of the picture under the layer takes.
    double pixelSide() const { return m_toWidget.map(QLineF(0, 0, 1, 0)).length(); }
    QList<Grip> grips() const;
    Drag drag(QPointF at) const;
    void paint(QPainter &painter) const;

private:
    void set(const Layer &layer) const;
    QPointF placeAt(QPointF at) const;
    /// `shift`, in pixels, changed a little if that lines the layer up with the picture's edges or middle.
    QPointF snapped(QPointF shift) const;

    ToolContext m_context;
    StepId m_id;
    Layer m_layer;
    QSizeF m_under;
    QTransform m_toWidget; ///< From the pixels under the layer.
    QPolygonF m_frame;     ///< In those pixels.
};

} // namespace pixkiln
