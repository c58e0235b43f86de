#pragma once

#include "core/base/matrix3.h"
#include "core/plugin/spots.h"

namespace pixkiln {

/// One disc of a spot, in pixels of the picture that a step works on. kernels/header/spots.cl has the same for plugins.
struct Dab {
    QPointF at;
    QPointF offset; ///< From `at` to its source.
    QPointF move;   ///< From the stroke's previous dab to this one.
    double radius = 0, softness = 0, strength = 1;
    int mode = 0;
    int first = 0, count = 1; ///< The dabs of its spot.
};

/// The centers of a spot's dabs, which are a third of its radius apart, in pixels of a source picture of `size`. It
/// stops after limits::dabs of them.
QList<QPointF> dabCenters(const Spot &spot, QSize size);

/// The dabs of a spots parameter's value. `fromSource` leads from the source picture's pixels to the step's.
Result<QList<Dab>> dabsOf(const Parameter &parameter, const QJsonValue &value, QSize sourceSize,
                          const Matrix3 &fromSource);

} // namespace pixkiln
