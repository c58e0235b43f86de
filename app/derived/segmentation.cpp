#include "derived/segmentation.h"

#include "core/image/pixels.h"

#include <cmath>
#include <queue>

namespace pixkiln {
namespace {

/// The cut works in whole numbers, with this many for a cost of 1.
constexpr double resolution = 16;

double squaredDistance(const Rgb &a, const Rgb &b)
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

/// Calls `visit(way, neighbor)` for those that are in the picture.
void forNeighbors(QSize size, int pixel, auto visit)
{
    const QPoint place(pixel % size.width(), pixel / size.width());
    for (size_t way = 0; way < neighborSteps.size(); ++way) {
        if (const QPoint other = place + neighborSteps[way];
            other.x() >= 0 && other.y() >= 0 && other.x() < size.width() && other.y() < size.height())
            visit(way, other.y() * size.width() + other.x());
    }
}

} // namespace

Segmentation::Segmentation(const Image &picture, double smoothness) : m_size(picture.size())
{
    std::vector<Rgba> row(picture.width());
    for (int y = 0; y < picture.height(); ++y) {
        loadRow(picture, y, row);
        for (const auto &[r, g, b, a] : row)
            m_colors.push_back({255. * r * a, 255. * g * a, 255. * b * a});
    }
    double sum = 1, count = 1;
    for (int pixel = 0; pixel < std::ssize(m_colors); ++pixel)
        forNeighbors(m_size, pixel,
                     [&](size_t, int other) { sum += squaredDistance(m_colors[pixel], m_colors[other]), ++count; });
    m_links.resize(m_colors.size());
    forEachBand(picture.height(), 32, [&](int top, int bottom) {
        for (int pixel = top * m_size.width(); pixel < bottom * m_size.width(); ++pixel) {
            forNeighbors(m_size, pixel, [&](size_t way, int other) {
                const double likeness =
                    0.01 + std::exp(-squaredDistance(m_colors[pixel], m_colors[other]) * count / (2 * sum));
                m_links[pixel][way] = qRound(resolution * smoothness * likeness * (way < 4 ? 1 : std::sqrt(0.5)));
            });
        }
    });
}

ColorMixture Segmentation::modelOf(const Labels &labels, uchar label) const
{
    constexpr qsizetype mostSamples = 12'000;
    const qsizetype stride = std::ranges::count(labels, label) / mostSamples + 1;
    std::vector<Rgb> samples;
    for (qsizetype pixel = 0, seen = 0; pixel < std::ssize(labels); ++pixel) {
        if (labels[pixel] == label && seen++ % stride == 0)
            samples.push_back(m_colors[pixel]);
    }
    return ColorMixture(samples);
}

Labels Segmentation::improved(Labels labels, const std::vector<double> &priors, int rounds,
                              const std::stop_token &stop) const
{
    for (int round = 0; round < rounds && !stop.stop_requested(); ++round) {
        const ColorMixture inside = modelOf(labels, 1), outside = modelOf(labels, 0);
        std::vector<int> gains(labels.size());
        forEachBand(m_size.height(), 32, [&](int top, int bottom) {
            for (int pixel = top * m_size.width(); pixel < bottom * m_size.width(); ++pixel) {
                const Rgb &color = m_colors[pixel];
                const double byColor = std::abs(priors[pixel]) < certain
                                           ? std::clamp(outside.cost(color) - inside.cost(color), -20., 20.)
                                           : 0;
                gains[pixel] = qRound(resolution * (priors[pixel] + byColor));
            }
        });
        const Labels before = std::exchange(labels, minimumCut(m_size, std::move(gains), m_links));
        size_t changes = 0;
        for (size_t pixel = 0; pixel < labels.size(); ++pixel)
            changes += labels[pixel] != before[pixel];
        if (changes < labels.size() / 1000)
            break;
    }
    return labels;
}

double Segmentation::borderCost(const Labels &labels) const
{
    double cost = 0, length = 0;
    for (int pixel = 0; pixel < std::ssize(labels); ++pixel) {
        forNeighbors(m_size, pixel, [&](size_t way, int other) {
            if (labels[other] != labels[pixel])
                cost += m_links[pixel][way], ++length;
        });
    }
    return length > 0 ? cost / length : HUGE_VAL;
}

std::vector<double> Segmentation::distancesFrom(const std::vector<int> &seeds, double limit) const
{
    constexpr double perPixel = 0.3, noise = 4;
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest;
    std::vector<double> distances(m_colors.size(), limit);
    for (const int seed : seeds)
        nearest.emplace(distances[seed] = 0, seed);
    while (!nearest.empty()) {
        const Entry here = nearest.top();
        nearest.pop();
        if (here.first > distances[here.second])
            continue;
        forNeighbors(m_size, here.second, [&](size_t, int other) {
            const double change = std::sqrt(squaredDistance(m_colors[here.second], m_colors[other]));
            if (const double distance = here.first + perPixel + std::max(change - noise, 0.);
                distance < distances[other])
                nearest.emplace(distances[other] = distance, other);
        });
    }
    return distances;
}

std::vector<std::vector<int>> Segmentation::areasOf(const Labels &labels, uchar label) const
{
    std::vector<std::vector<int>> areas;
    std::vector<bool> seen(labels.size());
    for (int start = 0; start < std::ssize(labels); ++start) {
        if (seen[start] || labels[start] != label)
            continue;
        std::vector<int> &area = areas.emplace_back(1, start);
        seen[start] = true;
        for (size_t next = 0; next < area.size(); ++next) {
            forNeighbors(m_size, area[next], [&](size_t, int other) {
                if (!seen[other] && labels[other] == label)
                    seen[other] = true, area.push_back(other);
            });
        }
    }
    std::ranges::stable_sort(areas, std::greater(), &std::vector<int>::size);
    return areas;
}

} // namespace pixkiln
