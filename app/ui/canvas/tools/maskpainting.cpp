#include "core/base/limits.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/masksubject.h"

namespace pixkiln {

namespace {

QList<BrushStroke> strokesOf(const MaskShape &shape)
{
    if (const auto *brush = std::get_if<BrushMask>(&shape.form))
        return brush->strokes;
    const auto *object = std::get_if<ObjectMask>(&shape.form);
    return object ? object->strokes : QList<BrushStroke>();
}

void setStrokes(const MaskSubject &subject, const QList<BrushStroke> &strokes)
{
    if (const auto *object = subject.as<ObjectMask>())
        subject.set(ObjectMask{object->box, strokes});
    else
        subject.set(BrushMask{strokes});
}

bool startsSearch(const MaskSubject &subject)
{
    return subject.as<ObjectMask>() || (subject.context().filter && subject.context().filter->takesMask);
}

} // namespace

Drag MaskPainting::stroke(const MaskSubject &subject, QPointF at, Qt::KeyboardModifiers modifiers)
{
    const ToolContext &context = subject.context();
    qsizetype room = limits::brushPoints;
    for (const MaskShape &shape : context.step().mask.shapes) {
        for (const BrushStroke &stroke : strokesOf(shape))
            room -= stroke.points.size();
    }
    const QList<BrushStroke> before = strokesOf(context.step().mask.shapes.at(context.tools->maskShape()));
    const CanvasTools::Brush brush = context.tools->brush();
    const bool isHint = subject.as<ObjectMask>(), waits = startsSearch(subject);
    // A hint must not stray over the object's edge, so it is thin.
    const auto stroke = std::make_shared<BrushStroke>(
        BrushStroke{{},
                    isHint ? roundedTo(5 / context.inWidget(1, subject.placeAt(at)), 4) : brush.radius,
                    brush.softness,
                    brush.erase != modifiers.testFlag(Qt::AltModifier),
                    waits ? 1 : brush.flow});
    if (brush.keepsToEdges && !waits) {
        context.sample(at, [=](const Color &stored) {
            const QList<BrushStroke> now =
                subject.as<BrushMask>() ? subject.as<BrushMask>()->strokes : QList<BrushStroke>();
            const bool isLatest = now == before + QList{*stroke};
            stroke->color = pickedColor(stored, subject.context().document->source().colorSpace());
            if (isLatest)
                setStrokes(subject, before + QList{*stroke});
        });
    }
    // Closer points would add work without any visible effect.
    const double spacing = std::clamp(context.inWidget(stroke->radius, subject.placeAt(at)) / 8, 1.0, 6.0);
    const bool hasPen = context.tools->pressure().has_value();
    Move extend = [=, this](QPointF to, Qt::KeyboardModifiers) {
        const bool near =
            !stroke->points.isEmpty() && QLineF(subject.toWidget(stroke->points.last()), to).length() < spacing;
        if (near || stroke->points.size() >= room)
            return;
        stroke->points.append(subject.placeAt(to));
        if (hasPen)
            stroke->pressures.append(roundedTo(subject.context().tools->pressure().value_or(0), 2));
        if (waits)
            m_stroke = *stroke;
        else
            setStrokes(subject, before + QList{*stroke});
    };
    extend(at, modifiers);
    return {std::move(extend), [=, this] {
                if (!std::exchange(m_stroke, {}).points.isEmpty())
                    setStrokes(subject, before + QList{*stroke});
            }};
}

Drag MaskPainting::box(const MaskSubject &subject, QPointF at)
{
    return {[=, this](QPointF to, Qt::KeyboardModifiers) { m_outline = cornersOf(QRectF(at, to).normalized()); },
            [=, this] {
                const QPolygonF corners = std::exchange(m_outline, {});
                if (std::min(corners.boundingRect().width(), corners.boundingRect().height()) < leastDrag)
                    return;
                QPolygonF places;
                for (const QPointF corner : corners)
                    places << subject.placeAt(corner);
                const QRectF box = places.boundingRect(),
                             rounded(box.topLeft(), QSizeF(roundedTo(box.width(), 5), roundedTo(box.height(), 5)));
                subject.as<ObjectMask>() ? subject.set(ObjectMask{rounded}) : subject.set(RectangleMask{rounded});
            }};
}

Drag MaskPainting::lasso(const MaskSubject &subject, QPointF at)
{
    m_outline = {at};
    return {[this](QPointF to, Qt::KeyboardModifiers) {
                if (QLineF(m_outline.last(), to).length() >= (m_outline.size() == 1 ? leastDrag : 3)
                    && m_outline.size() < limits::brushPoints)
                    m_outline << to;
            },
            [=, this] {
                const QPolygonF drawn = std::exchange(m_outline, {});
                PolygonMask polygon =
                    drawn.size() == 1 && subject.as<PolygonMask>() ? *subject.as<PolygonMask>() : PolygonMask();
                for (const QPointF point : drawn)
                    polygon.points << subject.placeAt(point);
                subject.set(polygon);
            }};
}

void MaskPainting::paint(QPainter &painter, const MaskSubject &subject) const
{
    if (m_outline.size() > 1)
        drawOutline(painter, closedPath(m_outline));
    if (m_stroke.points.isEmpty())
        return;
    QPolygonF points;
    for (const QPointF place : m_stroke.points)
        points << subject.toWidget(place);
    painter.fillPath(strokeOutline(points, subject.context().inWidget(m_stroke.radius, m_stroke.points.first())),
                     m_stroke.erase ? QColor(40, 120, 255, 140) : QColor(255, 40, 40, 140));
}

} // namespace pixkiln
