#pragma once

#include "core/parameter.h"

namespace pixkiln {

/// `count` evenly spaced values, from x = 0 to 1, of the smooth curve through `points`. It never overshoots them
/// (a monotone cubic), and is level beyond the first and last.
std::vector<double> sampleCurve(const QList<QPointF> &points, int count);

/// The color at `position`, mixed in sRGB with premultiplied alpha.
Color gradientColor(const QList<GradientStop> &stops, double position);

} // namespace pixkiln
