#include "merge/motion.h"

#include "merge/leastsquares.h"

#include <complex>
#include <random>

namespace pixkiln::merge {
namespace {

/// The similarity that fits two matches exactly. Nothing if no camera would move so far within a series.
std::optional<Matrix3> similarityThrough(const Match &first, const Match &second)
{
    const auto number = [](QPointF point) { return std::complex(point.x(), point.y()); };
    if (first.from == second.from)
        return std::nullopt;
    const auto turn = number(second.to - first.to) / number(second.from - first.from);
    if (std::abs(turn - 1.) > 0.25)
        return std::nullopt;
    const auto shift = number(first.to) - turn * number(first.from);
    return Matrix3{{turn.real(), -turn.imag(), shift.real(), turn.imag(), turn.real(), shift.imag(), 0, 0, 1}};
}

} // namespace

double Match::distanceUnder(const Matrix3 &motion) const
{
    const QPointF off = motion.map(from) - to;
    return std::sqrt(QPointF::dotProduct(off, off));
}

Matrix3 consensusMotion(const std::vector<Match> &matches)
{
    constexpr int attempts = 1000;
    std::minstd_rand random; // Its seed is fixed, so a merge gives the same picture each time.
    Matrix3 best;
    std::ptrdiff_t mostVotes = 0;
    for (int attempt = 0; attempt < attempts && !matches.empty(); ++attempt) {
        const Match &first = matches[random() % matches.size()];
        const Matrix3 motion = similarityThrough(first, matches[random() % matches.size()]).value_or(Matrix3());
        const auto votes = std::ranges::count_if(matches, [&](const Match &match) { return match.agreesWith(motion); });
        if (votes > mostVotes)
            best = motion, mostVotes = votes;
    }
    return best;
}

Matrix3 refinedMotion(Matrix3 motion, const std::vector<Match> &matches, MotionModel model, QSize size)
{
    // The fit works in units in which the frame runs from -1 to 1.
    const double unit = std::max(size.width(), size.height()) / 2., middleX = size.width() / 2.,
                 middleY = size.height() / 2.;
    const Matrix3 toPixels{{unit, 0, middleX, 0, unit, middleY, 0, 0, 1}};
    const Matrix3 toUnits = toPixels.inverted().value_or(Matrix3());
    enum Unknown { ShiftX, ShiftY, Scale, Turn, Stretch, Shear, TiltX, TiltY, Count };

    // Each round trusts only nearer matches than the one before, so the fit settles on the background.
    for (const double reach : {2., 1.4, 1., 0.7, 0.5, 0.5, 0.5}) {
        LeastSquares equations(Count);
        // Where the matches cover little of the frame, this keeps the rest from being bent.
        for (const Unknown unknown : {Stretch, Shear, TiltX, TiltY})
            equations.keepNearZero(unknown, model == MotionModel::Homography ? 3e-3 : 1e-9);
        for (const Match &match : matches) {
            const double distance = match.distanceUnder(motion) / (reach * match.pixel + match.error);
            const double tolerance = match.error / unit * (1 + distance * distance); // Geman and McClure's weight.
            const QPointF from = toUnits.map(match.from), to = toUnits.map(match.to);
            const double x = from.x(), y = from.y();
            equations.add({1, 0, x, -y, x, y, -x * to.x(), -y * to.x()}, to.x() - x, tolerance);
            equations.add({0, 1, y, x, -y, x, -x * to.y(), -y * to.y()}, to.y() - y, tolerance);
        }
        const std::vector<double> u = equations.solve();
        const Matrix3 fitted{{1 + u[Scale] + u[Stretch], u[Shear] - u[Turn], u[ShiftX], u[Shear] + u[Turn],
                              1 + u[Scale] - u[Stretch], u[ShiftY], u[TiltX], u[TiltY], 1}};
        motion = toPixels * fitted * toUnits;
    }
    return motion;
}

} // namespace pixkiln::merge
