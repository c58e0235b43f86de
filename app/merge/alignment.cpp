// Two frames are aligned from coarse to fine. At each level of their pyramids, about 200 patches of the first frame are
// looked for in the second, near where the motion so far expects them, and the motion is fitted to what was found.
// Patches are compared by normalized cross-correlation, which ignores their brightness and contrast. A patch that is
// clipped, out of focus or on something that moved finds no match, or one that the others outvote.

#include "merge/alignment.h"

#include <numeric>

namespace pixkiln::merge {
namespace {

constexpr int coarsestSide = 200;
constexpr int narrowestSide = 32; ///< A level must have room for patches.
constexpr int patchesAcross = 16;
/// How far a patch is looked for, in the pixels of its level.
constexpr int firstReach = 16, laterReach = 3;

/// A rising curve through points, for the brightness of a frame.
struct ToneCurve {
    std::vector<float> inputs, outputs;

    float operator()(float value) const
    {
        const size_t above = std::upper_bound(inputs.begin() + 1, inputs.end() - 1, value) - inputs.begin();
        const float share = (value - inputs[above - 1]) / std::max(inputs[above] - inputs[above - 1], 1e-6f);
        return mix(outputs[above - 1], outputs[above], std::clamp(share, 0.f, 1.f));
    }
};

std::vector<float> quantilesOf(const GrayPyramid &pyramid)
{
    constexpr size_t steps = 32;
    std::vector<float> values = pyramid[std::max<size_t>(pyramid.size(), 2) - 2].values(), quantiles;
    std::ranges::sort(values);
    for (size_t step = 0; step <= steps; ++step)
        quantiles.push_back(values[(values.size() - 1) * step / steps]);
    return quantiles;
}

/// Curves that make two frames look alike. Each range of tones keeps only the contrast that it has in both, so what is
/// clipped or black in one frame turns flat in the other too.
std::pair<ToneCurve, ToneCurve> commonTones(const GrayPyramid &first, const GrayPyramid &second)
{
    const std::vector<float> a = quantilesOf(first), b = quantilesOf(second);
    std::vector<float> common{0};
    for (size_t step = 1; step < a.size(); ++step)
        common.push_back(common.back() + std::min(a[step] - a[step - 1], b[step] - b[step - 1]));
    return {{a, common}, {b, common}};
}

/// One level of a frame, as seen from the first frame.
struct View {
    const Raster<float> &level;
    const ToneCurve &tones;
    Matrix3 motion; ///< From the first frame's level to this one.

    Raster<float> patch(QPointF center, int radius) const
    {
        Raster<float> result({2 * radius + 1, 2 * radius + 1});
        // Over so few pixels, the motion is as good as affine.
        const QPointF middle = motion.map(center);
        const QPointF right = motion.map(center + QPointF(1, 0)) - middle;
        const QPointF down = motion.map(center + QPointF(0, 1)) - middle;
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                const QPointF place = middle + x * right + y * down;
                result(x + radius, y + radius) = tones(level.bilinear(float(place.x()), float(place.y())));
            }
        }
        return result;
    }
};

double smallerEigenvalue(double xx, double xy, double yy)
{
    return (xx + yy) / 2 - std::hypot((xx - yy) / 2, xy);
}

/// Shi and Tomasi's measure: the mean squared slope in the direction in which that is least.
double cornerStrength(const Raster<float> &patch)
{
    float xx = 0, xy = 0, yy = 0;
    for (int y = 1; y < patch.height() - 1; ++y) {
        for (int x = 1; x < patch.width() - 1; ++x) {
            const float across = patch(x + 1, y) - patch(x - 1, y), down = patch(x, y + 1) - patch(x, y - 1);
            xx += across * across, xy += across * down, yy += down * down;
        }
    }
    return smallerEigenvalue(xx, xy, yy) / 4 / double(patch.values().size());
}

/// The best place for a patch within `cell`. Nothing if all of it is flat.
std::optional<QPointF> cornerIn(const QRectF &cell, const View &view, int radius)
{
    const int tries = std::clamp(int(cell.width() / radius), 1, 5);
    double strongest = 1e-7;
    std::optional<QPointF> best;
    for (int row = 0; row < tries; ++row) {
        for (int column = 0; column < tries; ++column) {
            const QPointF center(std::floor(cell.left() + cell.width() * (column + 0.5) / tries) + 0.5,
                                 std::floor(cell.top() + cell.height() * (row + 0.5) / tries) + 0.5);
            if (const double strength = cornerStrength(view.patch(center, radius)); strength > strongest)
                best = center, strongest = strength;
        }
    }
    return best;
}

/// The correlation of `patch` with each part of the larger `window`, from -1 to 1.
Raster<float> correlations(const Raster<float> &patch, const Raster<float> &window)
{
    const int side = patch.width();
    const auto count = float(side * side);
    const float mean = std::reduce(patch.values().begin(), patch.values().end()) / count;
    float variance = 0;
    for (const float value : patch.values())
        variance += (value - mean) * (value - mean);

    Raster<float> result(window.size() - patch.size() + QSize(1, 1));
    for (int top = 0; top < result.height(); ++top) {
        std::vector<float> sums(result.width()), squares(sums), products(sums);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const float own = patch(x, y) - mean, *others = &window(x, top + y);
                for (size_t left = 0; left < sums.size(); ++left) {
                    const float other = others[left] - mean;
                    sums[left] += other, squares[left] += other * other, products[left] += own * other;
                }
            }
        }
        for (int left = 0; left < result.width(); ++left) {
            const float otherVariance = std::max(squares[left] - sums[left] * sums[left] / count, 1e-5f);
            result(left, top) = products[left] / std::sqrt(variance * otherVariance);
        }
    }
    return result;
}

/// Looks for the patch at `center`. The match is in the pixels of the level.
std::optional<Match> matchAt(QPointF center, const View &from, const View &to, int radius, int reach)
{
    constexpr double leastCorrelation = 0.65;
    const Raster<float> scores = correlations(from.patch(center, radius), to.patch(center, radius + reach));
    const auto best = int(std::ranges::max_element(scores.values()) - scores.values().begin());
    const int x = best % scores.width(), y = best / scores.width();
    const double peak = scores(x, y);
    if (peak < leastCorrelation || std::abs(x - reach) == reach || std::abs(y - reach) == reach)
        return std::nullopt;

    // A paraboloid through the nine best scores has its top between the pixels. The flatter it is, the less certain.
    const double slopeX = (scores(x + 1, y) - scores(x - 1, y)) / 2, slopeY = (scores(x, y + 1) - scores(x, y - 1)) / 2;
    const double xx = 2 * peak - scores(x + 1, y) - scores(x - 1, y);
    const double yy = 2 * peak - scores(x, y + 1) - scores(x, y - 1);
    const double xy = (scores(x + 1, y - 1) + scores(x - 1, y + 1) - scores(x + 1, y + 1) - scores(x - 1, y - 1)) / 4;
    const double curvature = smallerEigenvalue(xx, xy, yy);
    if (curvature < 1e-3)
        return std::nullopt;
    const QPointF top = QPointF(yy * slopeX - xy * slopeY, xx * slopeY - xy * slopeX) / (xx * yy - xy * xy);
    return Match{.from = center,
                 .to = to.motion.map(center + QPointF(x - reach, y - reach) + top),
                 .error = 0.5 * std::sqrt((1.01 - peak) / curvature)};
}

struct Search {
    std::vector<Match> matches;
    int patches = 0;
};

/// Tries one patch in each cell of a grid. A pixel of the level is `pixel` pixels at full size.
Search searchLevel(const View &from, const View &to, double pixel, int reach)
{
    const int radius = from.level.longerSide() > 2 * coarsestSide ? 12 : 8;
    const QRectF inner = QRectF({}, from.level.size()).adjusted(radius, radius, -radius, -radius);
    const double side = std::max(inner.width(), inner.height()) / patchesAcross;
    const int columns = std::max(qRound(inner.width() / side), 4), rows = std::max(qRound(inner.height() / side), 4);
    const QSizeF cell(inner.width() / columns, inner.height() / rows);

    Search search;
    for (int row = 0; row < rows && inner.isValid(); ++row) {
        for (int column = 0; column < columns; ++column) {
            const QPointF corner = inner.topLeft() + QPointF(column * cell.width(), row * cell.height());
            const std::optional<QPointF> center = cornerIn({corner, cell}, from, radius);
            if (!center || !inner.contains(to.motion.map(*center)))
                continue;
            ++search.patches;
            if (const std::optional<Match> match = matchAt(*center, from, to, radius, reach))
                search.matches.push_back({match->from * pixel, match->to * pixel, pixel, match->error * pixel});
        }
    }
    return search;
}

} // namespace

GrayPyramid grayPyramidOf(const Image &frame)
{
    GrayPyramid pyramid;
    Raster<float> &full = pyramid.emplace_back(frame.size());
    forEachRow(frame.size(), [&](int y) {
        std::vector<Rgba> pixels(frame.width());
        loadRow(frame, y, pixels);
        std::ranges::transform(pixels, full.row(y).begin(), gray);
    });
    while (pyramid.back().longerSide() > coarsestSide
           && std::min(pyramid.back().width(), pyramid.back().height()) >= 2 * narrowestSide)
        pyramid.push_back(halved(pyramid.back()));
    return pyramid;
}

std::optional<Matrix3> findMotion(const GrayPyramid &from, const GrayPyramid &to, MotionModel model)
{
    const std::pair<ToneCurve, ToneCurve> tones = commonTones(from, to);
    Matrix3 motion;
    const auto search = [&](int level, int reach) {
        const double pixel = 1 << level;
        const Matrix3 atLevel = Matrix3::scaling(1 / pixel, 1 / pixel) * motion * Matrix3::scaling(pixel, pixel);
        return searchLevel({from[level], tones.first, {}}, {to[level], tones.second, atLevel}, pixel, reach);
    };
    const int coarsest = int(from.size()) - 1;
    motion = consensusMotion(search(coarsest, firstReach).matches);

    // The matches of coarser levels stay in the fit. They hold the parts of the frames that have no fine detail.
    std::vector<Match> matches;
    for (int level = coarsest; level >= 0; --level) {
        const Search found = search(level, laterReach);
        matches.insert(matches.end(), found.matches.begin(), found.matches.end());
        motion = refinedMotion(motion, matches, model, from.front().size());
        // At this size, blur and noise hardly count, and yet patches of different scenes seldom agree by chance.
        if (level == std::max(coarsest - 1, 0)) {
            const auto agreeing =
                std::ranges::count_if(found.matches, [&](const Match &match) { return match.agreesWith(motion); });
            if (agreeing < std::max(6, found.patches / 6))
                return std::nullopt;
        }
    }
    return motion;
}

} // namespace pixkiln::merge
