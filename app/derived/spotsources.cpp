#include "derived/spotsources.h"

#include "core/image/pixels.h"
#include "core/recipe/dabs.h"

#include <QLineF>

#include <numbers>

namespace pixkiln {
namespace {

struct Footing {
    QList<QPointF> centers; ///< At most a few dozen, spread along a stroke.
    double radius = 0;
    QRectF bounds;
};

QPointF direction(double turns)
{
    return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

Footing footingOf(const Spot &spot, QSize size)
{
    constexpr qsizetype most = 64;
    Footing footing{.radius = std::max(spot.radius * std::min(size.width(), size.height()), 1.)};
    const QList<QPointF> centers = dabCenters(spot, size);
    const qsizetype stride = std::max<qsizetype>(3, centers.size() / most);
    for (qsizetype index = 0; index < centers.size() + stride - 1; index += stride) {
        footing.centers << centers[std::min(index, centers.size() - 1)];
        footing.bounds |=
            QRectF(footing.centers.last() - QPointF(footing.radius, footing.radius), QSizeF(2, 2) * footing.radius);
    }
    return footing;
}

bool covers(const Footing &footing, QPointF place, double margin)
{
    const double reach = footing.radius + margin;
    return footing.bounds.adjusted(-margin, -margin, margin, margin).contains(place)
           && std::ranges::any_of(footing.centers, [&](QPointF center) {
                  return QPointF::dotProduct(center - place, center - place) < reach * reach;
              });
}

/// The variance of some colors, summed over their channels.
class Spread
{
public:
    void add(double r, double g, double b)
    {
        m_sum[0] += r, m_sum[1] += g, m_sum[2] += b;
        m_squares += r * r + g * g + b * b;
        ++m_count;
    }
    double squaredMean() const
    {
        return (m_sum[0] * m_sum[0] + m_sum[1] * m_sum[1] + m_sum[2] * m_sum[2]) / (m_count * m_count);
    }
    double variance() const { return m_squares / m_count - squaredMean(); }

private:
    std::array<double, 3> m_sum{};
    double m_squares = 0, m_count = 1e-9;
};

class SourceFinder
{
public:
    SourceFinder(const Image &picture, const Footing &own, const std::vector<Footing> &all)
        : m_picture(picture), m_own(own)
    {
        const double farthest = 8 * own.radius + std::max(own.bounds.width(), own.bounds.height());
        for (const Footing &other : all) {
            if (other.bounds.intersects(own.bounds.adjusted(-farthest, -farthest, farthest, farthest)))
                m_near.push_back(&other);
        }
        // The samples of the rim and of the inside go around by the golden angle.
        for (int index = 0; index < 24 + 4 * own.centers.size(); ++index) {
            const QPointF center = own.centers[index % own.centers.size()],
                          way = direction(index * 0.381966) * own.radius;
            if (const QPointF place = center + way * (1.05 + 0.15 * (index % 3)); !isCovered(place, 0))
                m_rim.emplace_back(place, colorAt(place));
            m_inside.push_back(center + way * std::sqrt((index % 24 + 0.5) / 24));
        }
    }

    QPointF bestOffset() const
    {
        QPointF best;
        double least = INFINITY;
        const double across = std::min(m_own.bounds.width(), m_own.bounds.height()) / m_own.radius;
        for (int ring = 0; const double radii : {2.3, 3.2, 4.5, 4.2 + across}) {
            for (int step = 0; step < 12; ++step) {
                const QPointF offset = (direction((step + ring % 2 / 2.) / 12) * radii * m_own.radius).toPoint();
                const double factor = 1 + 0.1 * ring, start = trouble(offset);
                if (const double cost = start + mismatch(offset, (least - start) / factor) * factor; cost < least)
                    least = cost, best = offset;
            }
            ++ring;
        }
        return best;
    }

private:
    Color colorAt(QPointF place) const
    {
        const Color color = m_picture.pixel(int(std::clamp(place.x(), 0., m_picture.width() - 1.)),
                                            int(std::clamp(place.y(), 0., m_picture.height() - 1.)));
        return {color.r * color.a, color.g * color.a, color.b * color.a};
    }

    bool isCovered(QPointF place, double margin) const
    {
        return std::ranges::any_of(m_near, [&](const Footing *other) { return covers(*other, place, margin); });
    }

    /// Counts the parts of the source that lie under a spot, or beyond those of the picture that the spot covers.
    double trouble(QPointF offset) const
    {
        const QRectF all({}, m_picture.size()), needed = (m_own.bounds & all).translated(offset);
        const auto covered = std::ranges::count_if(
            m_own.centers, [&](QPointF center) { return isCovered(center + offset, m_own.radius); });
        return 10 * double(covered) + (all.contains(needed) ? 0 : 5);
    }

    /// Healing makes up for a constant difference, so that counts little. It may stop early above `most`.
    double mismatch(QPointF offset, double most) const
    {
        Spread differences, rim, inside;
        const auto ofRim = [&] { return differences.variance() + 0.2 * differences.squaredMean() + 1e-7; };
        for (double seen = 0; const auto &[place, own] : m_rim) {
            const Color other = colorAt(place + offset);
            differences.add(own.r - other.r, own.g - other.g, own.b - other.b);
            rim.add(own.r, own.g, own.b);
            if (ofRim() * ++seen > most * double(m_rim.size()))
                return INFINITY;
        }
        for (const QPointF place : m_inside) {
            const Color color = colorAt(place + offset);
            inside.add(color.r, color.g, color.b);
        }
        return ofRim() + 2 * std::max(inside.variance() - rim.variance(), 0.);
    }

    const Image &m_picture;
    const Footing &m_own;
    std::vector<const Footing *> m_near;
    std::vector<std::pair<QPointF, Color>> m_rim;
    std::vector<QPointF> m_inside;
};

} // namespace

QList<Spot> withSources(QList<Spot> spots, const Image &picture)
{
    std::vector<Footing> footings;
    for (const Spot &spot : std::as_const(spots))
        footings.push_back(footingOf(spot, picture.size()));
    Spot *const first = spots.data();
    forEachBand(int(spots.size()), 16, [&](int begin, int end) {
        for (int index = begin; index < end; ++index) {
            if (first[index].from)
                continue;
            const QPointF offset = SourceFinder(picture, footings[index], footings).bestOffset();
            const QPointF from = first[index].at + QPointF(offset.x() / picture.width(), offset.y() / picture.height());
            // That is as far as a recipe's points may lie.
            first[index].from = QPointF(std::clamp(from.x(), -10., 10.), std::clamp(from.y(), -10., 10.));
        }
    });
    return spots;
}

} // namespace pixkiln
