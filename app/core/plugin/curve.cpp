#include "core/plugin/curve.h"

#include <algorithm>

namespace pixkiln {

namespace {

double widthOf(const QList<QPointF> &points, qsizetype i)
{
    return std::max(points[i + 1].x() - points[i].x(), 1e-12);
}

} // namespace

std::vector<double> curveSlopes(const QList<QPointF> &points)
{
    Q_ASSERT(points.size() >= 2);
    const qsizetype last = points.size() - 1;
    const auto width = [&](qsizetype i) { return widthOf(points, i); };
    const auto secant = [&](qsizetype i) { return (points[i + 1].y() - points[i].y()) / width(i); };
    // Fritsch and Butland's slopes: a weighted harmonic mean of the two secants, or 0 at a local maximum or minimum.
    const auto slope = [&](qsizetype i) {
        if (i == 0 || i == last)
            return secant(std::min(i, last - 1));
        if (secant(i - 1) * secant(i) <= 0)
            return 0.;
        const double before = 2 * width(i) + width(i - 1), after = width(i) + 2 * width(i - 1);
        return (before + after) / (before / secant(i - 1) + after / secant(i));
    };
    std::vector<double> slopes(points.size());
    for (qsizetype i = 0; i <= last; ++i)
        slopes[i] = slope(i);
    return slopes;
}

std::vector<double> sampleCurve(const QList<QPointF> &points, int count)
{
    Q_ASSERT(count >= 2);
    const std::vector<double> slopes = curveSlopes(points);
    std::vector<double> values(count);
    qsizetype i = 0;
    for (int sample = 0; sample < count; ++sample) {
        const double x = double(sample) / (count - 1);
        while (i < points.size() - 2 && x > points[i + 1].x())
            ++i;
        const double width = widthOf(points, i), t = std::clamp((x - points[i].x()) / width, 0., 1.), s = 1 - t;
        values[sample] = s * s * ((1 + 2 * t) * points[i].y() + t * width * slopes[i])
                         + t * t * ((1 + 2 * s) * points[i + 1].y() - s * width * slopes[i + 1]);
    }
    return values;
}

Color gradientColor(const QList<GradientStop> &stops, double position)
{
    const auto next = std::ranges::upper_bound(stops, position, {}, &GradientStop::position);
    if (next == stops.begin() || next == stops.end())
        return (next == stops.begin() ? stops.first() : stops.last()).color;
    const GradientStop &before = *(next - 1);
    const Color &from = before.color, &to = next->color;
    const double t = (position - before.position) / (next->position - before.position);
    const double alpha = std::lerp(from.a, to.a, t), share = alpha > 0 ? t * to.a / alpha : t;
    return {std::lerp(from.r, to.r, share), std::lerp(from.g, to.g, share), std::lerp(from.b, to.b, share), alpha};
}

} // namespace pixkiln
