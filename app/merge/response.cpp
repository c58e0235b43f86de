// The fit is that of Debevec and Malik (1997), except that the exposures are unknown too, and that it works on medians
// rather than on single pixels.

#include "merge/response.h"

#include "merge/leastsquares.h"

#include <QRect>

namespace pixkiln::merge {
namespace {

constexpr int knots = 41, toneBins = 48, pointsAcross = 240;
constexpr float darkest = 0.015f, lightest = 0.975f; ///< Beyond these values, a channel says nothing about the light.
constexpr double middleGray = 0.18;

/// The mean of the 3 × 3 pixels at `center`. Nothing at an edge, where a tiny misalignment would change it.
std::optional<Rgba> evenColorAt(const Image &frame, QPoint center)
{
    Rgba sum{};
    float low = 1e9, high = 0;
    for (int tap = 0; tap < 9; ++tap) {
        const Color color = frame.pixel(center.x() + tap % 3 - 1, center.y() + tap / 3 - 1);
        const Rgba pixel{float(color.r), float(color.g), float(color.b), 0};
        sum = sum + pixel;
        low = std::min(low, gray(pixel)), high = std::max(high, gray(pixel));
    }
    return high - low < 0.15f ? std::optional(sum * (1.f / 9)) : std::nullopt;
}

float medianOf(std::vector<TonePair> &pairs, float TonePair::*member)
{
    const auto middle = pairs.begin() + std::ssize(pairs) / 2;
    std::ranges::nth_element(pairs, middle, {}, member);
    return (*middle).*member;
}

/// The knot at or below `value`, and the share that the next one has in it.
std::pair<size_t, double> knotOf(double value)
{
    const double position = std::clamp(value, 0., 1.) * (knots - 1);
    const size_t knot = std::min<size_t>(size_t(position), knots - 2);
    return {knot, position - double(knot)};
}

/// An equation about the corrections at the knots.
struct Equation {
    std::vector<double> factors = std::vector<double>(knots);
    double value = 0, tolerance = 1;

    void addCorrectionAt(double tone, double factor)
    {
        const auto [knot, share] = knotOf(tone);
        factors[knot] += factor * (1 - share);
        factors[knot + 1] += factor * share;
    }
};

/// Adds `equations`, which all have one more unknown in common. Subtracting their weighted mean eliminates that.
void addWithoutMean(LeastSquares &system, std::vector<Equation> equations)
{
    Equation sum;
    double weights = 0;
    for (const Equation &equation : equations) {
        const double weight = 1 / (equation.tolerance * equation.tolerance);
        for (size_t knot = 0; knot < knots; ++knot)
            sum.factors[knot] += weight * equation.factors[knot];
        sum.value += weight * equation.value;
        weights += weight;
    }
    for (Equation &equation : equations) {
        for (size_t knot = 0; knot < knots; ++knot)
            equation.factors[knot] -= sum.factors[knot] / weights;
        system.add(equation.factors, equation.value - sum.value / weights, equation.tolerance);
    }
}

} // namespace

Comparison compareTones(const Image &darker, const Image &brighter, const Matrix3 &motion)
{
    std::array<std::array<std::vector<TonePair>, toneBins>, 3> bins;
    const QRect inner = QRect({}, darker.size()).adjusted(1, 1, -1, -1);
    const int step = std::max(1, std::max(darker.width(), darker.height()) / pointsAcross);
    for (int y = inner.top(); y <= inner.bottom(); y += step) {
        for (int x = inner.left(); x <= inner.right(); x += step) {
            const QPoint there = (motion.map({x + 0.5, y + 0.5}) - QPointF(0.5, 0.5)).toPoint();
            const std::optional<Rgba> a = evenColorAt(darker, {x, y});
            const std::optional<Rgba> b = inner.contains(there) ? evenColorAt(brighter, there) : std::nullopt;
            if (!a || !b || std::max(maxRgb(*a), maxRgb(*b)) > lightest)
                continue;
            for (size_t channel = 0; channel < 3; ++channel) {
                // In a strong color, the weak channels depend more on the camera's saturation than on its tone curve.
                const float tone = ((*a)[channel] + (*b)[channel]) / 2;
                if (tone > 0 && tone >= 0.6f * maxRgb(*a + *b) / 2)
                    bins[channel][size_t(tone * toneBins)].push_back({(*a)[channel], (*b)[channel]});
            }
        }
    }

    constexpr int fewestSamples = 8;
    Comparison comparison;
    for (size_t channel = 0; channel < 3; ++channel) {
        for (std::vector<TonePair> &bin : bins[channel]) {
            if (bin.size() < fewestSamples)
                continue;
            const TonePair pair{medianOf(bin, &TonePair::darker), medianOf(bin, &TonePair::brighter), int(bin.size())};
            if (std::min(pair.darker, pair.brighter) > darkest)
                comparison[channel].push_back(pair);
        }
    }
    return comparison;
}

Response::Response(const TransferCurve &curve) : m_curve(curve), m_corrections(knots)
{
    tabulate();
}

Response::Response(const TransferCurve &curve, const std::vector<Comparison> &comparisons) : Response(curve)
{
    for (const double outlierStops : {2., 0.7, 0.3, 0.15, 0.15})
        refit(comparisons, outlierStops);
    tabulate();
}

void Response::refit(const std::vector<Comparison> &comparisons, double outlierStops)
{
    LeastSquares system(knots);
    for (const Comparison &comparison : comparisons) {
        for (const std::vector<TonePair> &pairs : comparison) {
            const double usual = medianStops(pairs);
            std::vector<Equation> equations;
            for (const TonePair &pair : pairs) {
                // The stops between the two values are the same for all the pairs.
                Equation &equation = equations.emplace_back();
                equation.addCorrectionAt(pair.brighter, 1);
                equation.addCorrectionAt(pair.darker, -1);
                equation.value = std::log2(m_curve.toLinear(pair.darker) / m_curve.toLinear(pair.brighter));
                equation.tolerance = errorOf(pair) * std::hypot(1, (stopsIn(pair) - usual) / outlierStops);
            }
            addWithoutMean(system, std::move(equations));
        }
    }
    // The corrections are smooth, though they may bend more in the curve's toe and shoulder.
    for (size_t knot = 1; knot + 1 < knots; ++knot) {
        std::vector<double> bend(knots);
        bend[knot - 1] = bend[knot + 1] = 1, bend[knot] = -2;
        system.add(bend, 0, 0.004 + 0.04 * std::pow(2. * double(knot) / (knots - 1) - 1, 4));
        system.keepNearZero(knot, 3);
    }
    for (const double middleTone : {0.25, 0.7})
        system.keepNearZero(knotOf(middleTone).first, 1e-4);
    m_corrections = system.solve();
}

void Response::raiseTo(double power)
{
    m_power = power;
    tabulate();
}

void Response::tabulate()
{
    m_table.assign(1, 0);
    for (int step = 1; step <= tableSteps; ++step)
        m_table.push_back(std::max(m_table.back(), float(exactLight(double(step) / tableSteps))));
}

double Response::exactLight(double value) const
{
    const auto [knot, share] = knotOf(std::abs(value));
    const double correction = std::lerp(m_corrections[knot], m_corrections[knot + 1], share);
    const double light = m_curve.toLinear(std::abs(value)) * std::exp2(correction);
    return std::copysign(middleGray * std::pow(light / middleGray, m_power), value);
}

double Response::stopsIn(const TonePair &pair) const
{
    return std::log2(exactLight(pair.brighter) / exactLight(pair.darker));
}

/// In stops. Near black and near white, one level of a file is a large step of light.
double Response::errorOf(const TonePair &pair) const
{
    return (0.02 + 0.003 / pair.darker + 0.002 / (1 - pair.brighter)) * std::sqrt(1 + 100. / pair.samples);
}

/// Each pair counts by how certain it is.
double Response::medianStops(const std::vector<TonePair> &pairs) const
{
    std::vector<std::pair<double, double>> votes;
    double total = 0;
    for (const TonePair &pair : pairs)
        total += votes.emplace_back(stopsIn(pair), std::pow(errorOf(pair), -2)).second;
    std::ranges::sort(votes);
    for (double seen = 0; const auto &[stops, weight] : votes) {
        seen += weight;
        if (seen >= total / 2)
            return stops;
    }
    return 0;
}

std::optional<std::array<double, 3>> Response::stopsIn(const Comparison &comparison) const
{
    std::vector<TonePair> all;
    for (const std::vector<TonePair> &pairs : comparison)
        all.insert(all.end(), pairs.begin(), pairs.end());
    if (all.empty())
        return std::nullopt;
    constexpr size_t fewestPairs = 5;
    std::array<double, 3> stops{};
    for (size_t channel = 0; channel < 3; ++channel)
        stops[channel] = medianStops(comparison[channel].size() < fewestPairs ? all : comparison[channel]);
    return stops;
}

} // namespace pixkiln::merge
