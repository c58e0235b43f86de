#pragma once

#include <QLineF>

#include <algorithm>

namespace pixkiln {

/// How far `point` is from the straight line between `start` and `end`.
inline double distanceToSegment(QPointF point, QPointF start, QPointF end)
{
    const QPointF along = end - start;
    const double squared = QPointF::dotProduct(along, along);
    const double share = squared > 0 ? std::clamp(QPointF::dotProduct(point - start, along) / squared, 0.0, 1.0) : 0;
    return QLineF(start + share * along, point).length();
}

} // namespace pixkiln
