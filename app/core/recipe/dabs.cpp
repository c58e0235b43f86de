#include "core/recipe/dabs.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QLineF>

namespace pixkiln {

QList<QPointF> dabCenters(const Spot &spot, QSize size)
{
    const Matrix3 toPixels = Matrix3::scaling(size.width(), size.height());
    const double spacing = spot.radius * std::min(size.width(), size.height()) / 3;
    QList<QPointF> centers{toPixels.map(spot.at)};
    QPointF from = centers.first();
    double next = spacing; // How far along the segment the next dab lies.
    for (const QPointF point : spot.path) {
        const QLineF segment(from, toPixels.map(point));
        for (; next <= segment.length() && centers.size() <= limits::dabs; next += spacing)
            centers << segment.pointAt(next / segment.length());
        next -= segment.length();
        from = segment.p2();
    }
    if (QLineF(centers.last(), from).length() > spacing / 100)
        centers << from;
    return centers;
}

Result<QList<Dab>> dabsOf(const Parameter &parameter, const QJsonValue &value, QSize sourceSize,
                          const Matrix3 &fromSource)
{
    const Matrix3 toPixels = Matrix3::scaling(sourceSize.width(), sourceSize.height());
    QList<Dab> dabs;
    for (const Spot &spot : toSpots(value)) {
        const QList<QPointF> centers = dabCenters(spot, sourceSize);
        const auto first = int(dabs.size());
        if (first + centers.size() > limits::dabs)
            return fail(Error::Kind::Limit,
                        Text::tr("its strokes are past the limit of %1 dabs; go on in another step").arg(limits::dabs));
        const QPointF start = fromSource.map(centers.first());
        const auto stretch = [&](QPointF by) { return QLineF(start, fromSource.map(centers.first() + by)).length(); };
        const double radius = spot.radius * std::min(sourceSize.width(), sourceSize.height())
                              * std::max(stretch({1, 0}), stretch({0, 1}));
        const QPointF offset = fromSource.map(toPixels.map(spot.from.value_or(spot.at))) - start;
        const auto mode =
            int(std::ranges::find(parameter.choices, spot.mode, &Parameter::Choice::id) - parameter.choices.begin());
        for (QPointF before = start; const QPointF center : centers) {
            const QPointF at = fromSource.map(center);
            dabs << Dab{at,     offset,        at - std::exchange(before, at),
                        radius, spot.softness, spot.strength,
                        mode,   first,         int(centers.size())};
        }
    }
    return dabs;
}

} // namespace pixkiln
