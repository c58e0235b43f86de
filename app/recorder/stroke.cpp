#include "recorder/stroke.h"

#include "core/base/segment.h"

#include <QLineF>

namespace pixkiln::testkit {

namespace {

/// How far `touch` is from the line between two others, where 1 is as far as is allowed.
double strayOf(const Touch &touch, const Touch &start, const Touch &end)
{
    const double before = QLineF(start.at, touch.at).length(), after = QLineF(touch.at, end.at).length();
    const double pressure = std::lerp(start.pressure, end.pressure, before > 0 ? before / (before + after) : 0);
    return std::max(distanceToSegment(touch.at, start.at, end.at) / 1.5, std::abs(touch.pressure - pressure) / 0.05);
}

/// Appends the points to keep after `first`, up to and including `last`.
void keepBetween(const QList<Touch> &stroke, qsizetype first, qsizetype last, QList<Touch> &kept)
{
    qsizetype farthest = -1;
    double most = 1;
    for (qsizetype i = first + 1; i < last; ++i) {
        if (const double stray = strayOf(stroke[i], stroke[first], stroke[last]); stray > most) {
            most = stray;
            farthest = i;
        }
    }
    if (farthest < 0)
        return kept.append(stroke[last]);
    keepBetween(stroke, first, farthest, kept);
    keepBetween(stroke, farthest, last, kept);
}

} // namespace

QList<Touch> simplified(const QList<Touch> &stroke)
{
    QList<Touch> kept = stroke.mid(0, 1);
    if (stroke.size() > 1)
        keepBetween(stroke, 0, stroke.size() - 1, kept);
    return kept;
}

} // namespace pixkiln::testkit
