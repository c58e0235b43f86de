#include "core/recipe/maskbounds.h"

#include "core/recipe/geometry.h"

namespace pixkiln {
namespace {

constexpr QRectF everywhere(0, 0, 1, 1);

/// `rect` enlarged by a distance, which is a fraction of the shorter side.
QRectF grown(const QRectF &rect, double distance, QSize size)
{
    const double pixels = distance * std::min(size.width(), size.height());
    const double across = pixels / size.width(), down = pixels / size.height();
    return rect.adjusted(-across, -down, across, down);
}

QRectF around(const QList<QPointF> &points, double distance, QSize size)
{
    QRectF bounds;
    for (const QPointF point : points)
        bounds |= grown({point, point}, distance + 1e-6, size);
    return bounds;
}

QRectF paintedBy(const QList<BrushStroke> &strokes, QSize size)
{
    QRectF bounds;
    for (const BrushStroke &stroke : strokes)
        bounds |= stroke.erase ? QRectF() : around(stroke.points, stroke.radius, size);
    return bounds;
}

struct BoundsFinder {
    QSize size;

    QRectF operator()(const EllipseMask &mask) const
    {
        return around({mask.center}, std::max(mask.radiusX, mask.radiusY), size);
    }
    QRectF operator()(const BrushMask &mask) const { return paintedBy(mask.strokes, size); }
    QRectF operator()(const RectangleMask &mask) const { return mask.box; }
    QRectF operator()(const PolygonMask &mask) const { return around(mask.points, 0, size); }
    QRectF operator()(const ObjectMask &mask) const { return objectBox(mask, size); }
    QRectF operator()(const auto &) const { return everywhere; }
};

} // namespace

QRectF boundsOf(const Mask &mask, QSize size)
{
    QRectF bounds;
    for (const MaskShape &shape : mask.shapes) {
        const QRectF own = shape.invert ? everywhere : std::visit(BoundsFinder{size}, shape.form);
        if (shape.combine == MaskShape::Combine::Add || &shape == &mask.shapes.first())
            bounds |= own;
        else if (shape.combine == MaskShape::Combine::Intersect)
            bounds &= own;
    }
    if (mask.invert)
        return everywhere;
    return bounds.isEmpty()
               ? QRectF()
               : grown(bounds, std::max(mask.grow, 0.) + 3 * (mask.feather + mask.refine), size) & everywhere;
}

QRectF objectBox(const ObjectMask &mask, QSize sourceSize)
{
    const QRectF painted = paintedBy(mask.strokes, sourceSize);
    if (!mask.box.isEmpty() || painted.isEmpty())
        return (mask.box | painted) & everywhere;
    // A scribble runs through the middle of its object.
    const double length = std::max(painted.width() * sourceSize.width(), painted.height() * sourceSize.height());
    return grown(painted, 0.05 + 0.5 * length / std::min(sourceSize.width(), sourceSize.height()), sourceSize)
           & everywhere;
}

std::optional<SelectionWindow> selectionWindow(const MaskShape &shape, QSize sourceSize)
{
    const auto *object = std::get_if<ObjectMask>(&shape.form);
    if (object ? objectBox(*object, sourceSize).isEmpty() : !std::holds_alternative<SkyMask>(shape.form))
        return {};
    QRectF part = everywhere;
    if (object) {
        // What lies around the box shows what the background looks like.
        const QRectF box = objectBox(*object, sourceSize);
        part &= grown(box.adjusted(-0.2 * box.width(), -0.2 * box.height(), 0.2 * box.width(), 0.2 * box.height()),
                      0.02, sourceSize);
    }
    const double pixels = part.width() * part.height() * sourceSize.width() * sourceSize.height();
    const double scale = std::min(1., std::sqrt((object ? 160'000 : 400'000) / pixels));
    const QSize size = scaledSize(sourceSize, scale);
    const QRectF region = Matrix3::scaling(size.width(), size.height()).mapBounds(part).value_or(QRectF());
    return SelectionWindow{scale, size, region.toAlignedRect() & QRect({}, size)};
}

QString selectionAssetName(const StepId &step, qsizetype shape)
{
    return step.text() + '/' + QString::number(shape);
}

} // namespace pixkiln
