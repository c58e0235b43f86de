#pragma once

#include "core/plugin/parameter.h"

namespace pixkiln {

/// The slope of the curve below at each of its points.
std::vector<double> curveSlopes(const QList<QPointF> &points);

/// `count` evenly spaced values, from x = 0 to 1, of the smooth curve through `points`. It never overshoots them
/// (a monotone cubic), and is level beyond the first and last.
std::vector<double> sampleCurve(const QList<QPointF> &points, int count);

/// The color at `position`, mixed in sRGB with premultiplied alpha.
Color gradientColor(const QList<GradientStop> &stops, double position);

} // namespace pixkiln
