#include "core/base/segment.h"
#include "derived/segmentation.h"

#include <QLineF>

#include <future>

namespace pixkiln {
namespace {

constexpr double certain = Segmentation::certain;

void applyStroke(const BrushStroke &stroke, const Matrix3 &toPixels, double radius, QSize size,
                 std::vector<double> &marks)
{
    for (qsizetype end = stroke.points.size() > 1; end < stroke.points.size(); ++end) {
        const QPointF from = toPixels.map(stroke.points[std::max<qsizetype>(end - 1, 0)]),
                      to = toPixels.map(stroke.points[end]);
        const QRect area = (QRectF(from, to).normalized().adjusted(-radius, -radius, radius, radius) & QRectF({}, size))
                               .toAlignedRect();
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                if (distanceToSegment({x + 0.5, y + 0.5}, from, to) <= radius)
                    marks[y * size.width() + x] = stroke.erase ? -certain : certain;
            }
        }
    }
}

/// A stroke also speaks for the even area that it lies in, although that area's colors may occur on both sides.
void spreadStrokes(const Segmentation &segmentation, const std::vector<double> &marks, std::vector<double> &priors,
                   Labels &labels)
{
    constexpr double limit = 50, strength = 6;
    std::array<std::vector<int>, 2> seeds;
    for (int pixel = 0; pixel < std::ssize(marks); ++pixel) {
        if (marks[pixel] != 0)
            seeds[marks[pixel] > 0].push_back(pixel);
    }
    const std::vector<double> toOutside = segmentation.distancesFrom(seeds[0], limit),
                              toInside = segmentation.distancesFrom(seeds[1], limit);
    for (size_t pixel = 0; pixel < marks.size(); ++pixel) {
        const double lead = (toOutside[pixel] - toInside[pixel]) / limit;
        if (marks[pixel] != 0)
            priors[pixel] = marks[pixel];
        else if (priors[pixel] > -certain)
            priors[pixel] += strength * lead;
        if (std::abs(priors[pixel]) >= certain || std::abs(lead) > 0.4)
            labels[pixel] = priors[pixel] > 0;
    }
}

/// Specks beside the object and pinholes in it are mistakes, unless the user has marked them.
void tidy(const Segmentation &segmentation, const std::vector<double> &priors, Labels &labels)
{
    const std::vector<std::vector<int>> parts = segmentation.areasOf(labels, 1);
    const auto flipSmall = [&](const std::vector<std::vector<int>> &areas, size_t least) {
        for (const std::vector<int> &area : areas) {
            if (area.size() < least
                && std::ranges::none_of(area, [&](int pixel) { return std::abs(priors[pixel]) >= certain; }))
                std::ranges::for_each(area, [&](int pixel) { labels[pixel] ^= 1; });
        }
    };
    if (parts.empty())
        return;
    flipSmall(parts, parts.front().size() / 8);
    flipSmall(segmentation.areasOf(labels, 0), parts.front().size() / 100);
}

} // namespace

Labels findObject(const Image &picture, const ObjectMask &mask, const SelectionWindow &window, QSize sourceSize,
                  const std::stop_token &stop)
{
    const QSize size = picture.size();
    const Segmentation segmentation(picture, 30);
    const Matrix3 toPixels{{double(window.size.width()), 0, double(-window.region.x()), 0, double(window.size.height()),
                            double(-window.region.y()), 0, 0, 1}};
    const QRectF box = toPixels.mapBounds(objectBox(mask, sourceSize)).value_or(QRectF());

    // The middle of a box is likely to be its object, and its corners are not.
    std::vector<double> priors;
    Labels labels;
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const QPointF place(x + 0.5, y + 0.5), away = place - box.center();
            const double out = std::hypot(2 * away.x() / box.width(), 2 * away.y() / box.height());
            priors.push_back(box.contains(place) ? (mask.box.isEmpty() ? 0.5 - 2.5 * out : 1.2 * (0.9 - out))
                                                 : -certain);
            labels.push_back(mask.box.isEmpty() || !box.contains(place) ? 0 : out < 0.9 ? 1 : Segmentation::undecided);
        }
    }
    std::vector<double> marks(priors.size());
    for (const BrushStroke &stroke : mask.strokes)
        applyStroke(stroke, toPixels, std::max(stroke.radius * std::min(window.size.width(), window.size.height()), 1.),
                    size, marks);
    spreadStrokes(segmentation, marks, priors, labels);

    // The corners may show a background that is nowhere else, or a part of the object, so both are tried.
    Labels withCorners = labels;
    std::ranges::replace(withCorners, Segmentation::undecided, 0);
    auto other = std::async([&] { return segmentation.improved(withCorners, priors, 8, stop); });
    const Labels one = segmentation.improved(labels, priors, 8, stop), two = other.get();
    labels = segmentation.borderCost(two) < segmentation.borderCost(one) ? two : one;
    tidy(segmentation, priors, labels);
    return labels;
}

} // namespace pixkiln
