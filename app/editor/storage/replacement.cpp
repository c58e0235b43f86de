#include "editor/storage/replacement.h"

#include "core/base/text.h"
#include "core/plugin/spots.h"
#include "core/recipe/steptree.h"

#include <QLineF>
#include <QtMath>

namespace pixkiln {

namespace {

/// Converts a mask's positions and distances from the original picture's coordinates to the replacement's.
class MaskMover
{
public:
    explicit MaskMover(const Replacement &replacement)
        : m_from(replacement.sourceSize), m_to(replacement.size),
          m_matrix(replacement.toSource.inverted().value_or(Matrix3()))
    {
    }

    /// The steps in a layer are measured on that layer, and stay as they are.
    void move(QList<Step> &steps) const
    {
        for (Step &step : steps) {
            move(step.mask);
            for (QJsonValueRef value : step.values) {
                // Only spots are lists of objects.
                if (QList<Spot> spots = value.toArray().at(0).isObject() ? toSpots(value) : QList<Spot>();
                    !spots.isEmpty()) {
                    move(spots);
                    value = toJson(spots);
                }
            }
            if (!step.layer)
                move(step.steps);
        }
    }

    void move(Mask &mask) const
    {
        mask.feather = std::min(distance({0.5, 0.5}, mask.feather), 1.0);
        mask.refine = std::min(distance({0.5, 0.5}, mask.refine), 0.25);
        mask.grow = std::copysign(std::min(distance({0.5, 0.5}, mask.grow), 0.25), mask.grow);
        for (MaskShape &shape : mask.shapes)
            std::visit(*this, shape.form);
    }

    void operator()(GradientMask &mask) const { mask = {place(mask.from), place(mask.to)}; }

    void operator()(EllipseMask &mask) const
    {
        const QLineF across = line(mask.center, mask.radiusX, mask.angle),
                     down = line(mask.center, mask.radiusY, mask.angle + 90);
        mask = {place(mask.center), across.length() / shorter(m_to), down.length() / shorter(m_to),
                qRadiansToDegrees(std::atan2(across.dy(), across.dx())), mask.softness};
    }

    void operator()(BrushMask &mask) const { move(mask.strokes); }
    void operator()(RectangleMask &mask) const { move(mask.box); }
    void operator()(ObjectMask &mask) const { move(mask.box), move(mask.strokes); }
    void operator()(PolygonMask &mask) const
    {
        std::ranges::transform(mask.points, mask.points.begin(), [&](QPointF point) { return place(point); });
    }

    void move(QRectF &box) const
    {
        box = box.isEmpty() ? box : QRectF(place(box.topLeft()), place(box.bottomRight())).normalized();
    }

    void move(QList<Spot> &spots) const
    {
        for (Spot &spot : spots) {
            spot.radius = std::clamp(distance(spot.at, spot.radius), 0.0001, 1.);
            spot.at = place(spot.at);
            spot.from = spot.from ? std::optional(place(*spot.from)) : std::nullopt;
            for (QPointF &point : spot.path)
                point = place(point);
        }
    }

    void move(QList<BrushStroke> &strokes) const
    {
        for (BrushStroke &stroke : strokes) {
            stroke.radius = distance(stroke.points.value(0), stroke.radius);
            for (QPointF &point : stroke.points)
                point = place(point);
        }
    }

    /// The other shapes have no position.
    void operator()(auto &) const {}

private:
    static double shorter(QSizeF size) { return std::min(size.width(), size.height()); }
    QPointF inPixels(QPointF place) const { return {place.x() * m_from.width(), place.y() * m_from.height()}; }

    QPointF place(QPointF before) const
    {
        const QPointF pixels = m_matrix.map(inPixels(before));
        return {pixels.x() / m_to.width(), pixels.y() / m_to.height()};
    }

    /// Maps a line from the original's mask units to pixels of the replacement. `angle` is clockwise.
    QLineF line(QPointF start, double length, double angle) const
    {
        const QLineF before = QLineF::fromPolar(length * shorter(m_from), -angle).translated(inPixels(start));
        return {m_matrix.map(before.p1()), m_matrix.map(before.p2())};
    }

    double distance(QPointF near, double length) const { return line(near, length, 0).length() / shorter(m_to); }

    QSizeF m_from, m_to;
    Matrix3 m_matrix;
};

/// Whether `step` is among `steps`, though perhaps with other values. The filter counts too, since the id of a step
/// that was deleted may have been given to a new one.
bool isAmong(const Step &step, const QList<const Step *> &steps)
{
    return std::ranges::any_of(steps,
                               [&](const Step *other) { return other->id == step.id && other->filter == step.filter; });
}

/// The steps of `present` that were added or switched on since `exported`, in the groups that they are in.
Recipe addedSince(const Recipe &exported, const Recipe &present)
{
    const QList<const Step *> known = allSteps(exported), inPixels = enabledSteps(exported), on = enabledSteps(present);
    Recipe added{.steps = present.steps};
    takeSteps(added, [&](const Step &step) {
        return (!step.isGroup() || step.layer) && isAmong(step, known)
               && (isAmong(step, inPixels) || !isAmong(step, on));
    });
    const auto isEmptyGroup = [](const Step &step) { return step.isGroup() && !step.layer && step.steps.isEmpty(); };
    while (!takeSteps(added, isEmptyGroup).isEmpty())
        continue;
    return added;
}

} // namespace

History Replacement::carryOver(const Recipe &present) const
{
    Recipe added = addedSince(exported, present);
    if (size != sourceSize || toSource != Matrix3())
        MaskMover(*this).move(added.steps);
    History history;
    if (!added.steps.isEmpty())
        history.add(Text::tr("Added during the export"), added);
    return history;
}

bool Replacement::leavesChanges(const Recipe &present) const
{
    const auto inPixels = [&](Recipe recipe) {
        takeSteps(recipe, [&](const Step &step) { return !step.enabled || !isAmong(step, enabledSteps(exported)); });
        return recipe.steps;
    };
    return inPixels(present) != inPixels(exported);
}

} // namespace pixkiln
