#include "core/base/text.h"
#include "core/plugin/spots.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/tool.h"

namespace pixkiln {

namespace {

const Parameter &parameterOf(const ToolContext &context)
{
    return *context.filter->spots();
}

QList<Spot> spotsOf(const ToolContext &context)
{
    return context.filter && context.filter->spots() ? toSpots(context.value(parameterOf(context).id)) : QList<Spot>();
}

/// Past a limit, the step says so and is switched off, until the change is undone.
void setSpots(const ToolContext &context, const QList<Spot> &spots)
{
    context.document->setValue(context.id, parameterOf(context).id, toJson(spots));
}

QPointF placeAt(const ToolContext &context, QPointF at)
{
    return roundedTo(context.toPlace(movedInside(at, context.pane)), 5);
}

QPainterPath outlineOf(const ToolContext &context, const Spot &spot, QPointF shift = {})
{
    QPolygonF points;
    for (const QPointF place : QList{spot.at} + spot.path)
        points << context.fromPlace(place + shift);
    const QPainterPath outline = strokeOutline(points, context.inWidget(spot.radius, spot.at));
    return spot.path.isEmpty() ? outline : outline.simplified();
}

/// The spot's own source, or else the one that was chosen for the latest frame.
std::optional<QPointF> sourceOf(const ToolContext &context, const Spot &spot, qsizetype index)
{
    const QJsonValue chosen = context.chosenValues.value(parameterOf(context).id)[index];
    if (spot.from || !chosen["from"].isArray())
        return spot.from;
    return spot.at + toPoint(chosen["from"]) - toPoint(chosen["at"]);
}

Spot movedTo(Spot spot, QPointF place)
{
    for (QPointF &point : spot.path)
        point = roundedTo(point + place - spot.at, 5);
    spot.at = place;
    return spot;
}

class SpotTool : public CanvasTool
{
public:
    QList<Grip> grips(const ToolContext &context) const override
    {
        const QList<Spot> spots = spotsOf(context);
        if (m_selected < 0 || m_selected >= spots.size() || !parameterOf(context).hasHandles || m_isPainting)
            return {};
        const Spot &spot = spots[m_selected];
        const auto changing = [=, index = m_selected](const auto &change) {
            return [=](QPointF to, Qt::KeyboardModifiers) {
                QList<Spot> changed = spots;
                change(changed[index], to);
                setSpots(context, changed);
            };
        };
        // The grips keep off the spot itself, so that the result can be seen.
        const QPointF center = context.fromPlace(spot.at), beyond(0, 8);
        const double radius = context.inWidget(spot.radius, spot.at);
        const auto resize = changing([=](Spot &changed, QPointF to) {
            changed.radius = std::clamp(
                roundedTo(QLineF(center, to - beyond).length() / context.inWidget(1, spot.at), 4), 0.0005, 1.);
        });
        QList<Grip> grips{{"radius", Text::tr("Size"), center + QPointF(0, radius) + beyond, resize, Grip::Look::Square,
                           Qt::SizeVerCursor}};
        if (const std::optional<QPointF> from = sourceOf(context, spot, m_selected)) {
            grips << Grip{"from", Text::tr("Source"), context.fromPlace(*from),
                          changing([=](Spot &changed, QPointF to) { changed.from = placeAt(context, to); }),
                          Grip::Look::Ring};
        }
        return grips;
    }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers modifiers) override
    {
        if (!context.filter || !context.filter->spots())
            return std::nullopt;
        QList<Spot> spots = spotsOf(context);
        // With Shift, a new spot may start on an old one.
        m_selected = modifiers.testFlag(Qt::ShiftModifier) ? -1 : spotAt(context, spots, at);
        if (modifiers.testFlag(Qt::AltModifier)) {
            key(context, Qt::Key_Delete, {});
            return Drag();
        }
        if (m_selected < 0)
            return context.picture.contains(at) ? std::optional(paintSpot(context, spots, at)) : std::nullopt;
        return Drag{[=, index = m_selected, start = spots[m_selected]](QPointF to, Qt::KeyboardModifiers) mutable {
            spots[index] = movedTo(start, placeAt(context, context.fromPlace(start.at) + to - at));
            setSpots(context, spots);
        }};
    }

    bool key(const ToolContext &context, int key, Qt::KeyboardModifiers) override
    {
        if (key != Qt::Key_Delete && key != Qt::Key_Backspace)
            return changeBrush(*context.tools, key, false);
        if (QList<Spot> spots = spotsOf(context); m_selected >= 0 && m_selected < spots.size()) {
            spots.removeAt(std::exchange(m_selected, -1));
            context.document->endGesture();
            setSpots(context, spots);
            context.document->endGesture();
        }
        return true;
    }

    bool followsPointer(const ToolContext &) const override { return true; }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF> pointer) const override
    {
        const QList<Spot> spots = spotsOf(context);
        // With the pointer off the picture, nothing hides the result.
        if (!pointer)
            return;
        for (qsizetype index = 0; index < spots.size() && parameterOf(context).hasHandles; ++index) {
            const Spot &spot = spots[index];
            drawOutline(painter, outlineOf(context, spot), index == m_selected ? Line::Solid : Line::Faint);
            if (const std::optional<QPointF> from =
                    index == m_selected && !m_isPainting ? sourceOf(context, spot, index) : std::nullopt)
                drawOutline(painter, outlineOf(context, spot, *from - spot.at), Line::Dashed);
        }
        if (const double radius = context.inWidget(context.tools->brush().radius, context.toPlace(*pointer));
            spotAt(context, spots, *pointer) < 0)
            drawOutline(painter, ellipsePath(*pointer, radius, radius));
    }

private:
    static qsizetype spotAt(const ToolContext &context, const QList<Spot> &spots, QPointF at)
    {
        for (qsizetype index = spots.size() - 1; index >= 0 && parameterOf(context).hasHandles; --index) {
            if (outlineOf(context, spots[index]).contains(at))
                return index;
        }
        return -1;
    }

    Drag paintSpot(const ToolContext &context, QList<Spot> spots, QPointF at)
    {
        const CanvasTools::Brush brush = context.tools->brush();
        spots << Spot{.mode = brush.mode,
                      .at = placeAt(context, at),
                      .radius = brush.radius,
                      .softness = brush.softness,
                      .strength = brush.flow};
        m_selected = spots.size() - 1;
        setSpots(context, spots);
        const double spacing = std::clamp(context.inWidget(brush.radius, spots.last().at) / 3, 4., 8.);
        return {[=, this, last = at](QPointF to, Qt::KeyboardModifiers) mutable {
                    if (QLineF(last, to).length() < spacing)
                        return;
                    m_isPainting = true;
                    last = to;
                    spots.last().path << placeAt(context, to);
                    setSpots(context, spots);
                },
                [this] { m_isPainting = false; }};
    }

    qsizetype m_selected = -1;
    bool m_isPainting = false;
};

} // namespace

std::unique_ptr<CanvasTool> makeSpotTool()
{
    return std::make_unique<SpotTool>();
}

} // namespace pixkiln
