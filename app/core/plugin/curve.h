#pragma once

#include "core/plugin/parameter.h"

namespace pixkiln {

/// The slope, at each of `points`, of the curve that sampleCurve() evaluates.
std::vector<double> curveSlopes(const QList<QPointF> &points);

/// Samples the smooth curve through `points` at `count` evenly spaced positions from x = 0 to 1. The curve is a
/// monotone cubic, so it never overshoots the points. It is flat before the first point and after the last.
std::vector<double> sampleCurve(const QList<QPointF> &points, int count);

/// The color at `position`, mixed in sRGB with premultiplied alpha.
Color gradientColor(const QList<GradientStop> &stops, double position);

} // namespace pixkiln
