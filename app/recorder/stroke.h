#pragma once

#include <QList>
#include <QPointF>

namespace pixkiln::testkit {

/// One position of the pointer during a drag, in screen pixels.
struct Touch {
    QPointF at;
    double pressure = 1;
};

/// The few points of `stroke` through which straight lines stay within a pixel and a half of it, and within 0.05 of
/// its pressure. This is the algorithm of Ramer, Douglas and Peucker.
QList<Touch> simplified(const QList<Touch> &stroke);

} // namespace pixkiln::testkit
