#include "derived/colormixture.h"

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

double dot(const Rgb &a, const Rgb &b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Rgb minus(const Rgb &a, const Rgb &b)
{
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

/// The direction of the greatest variance, with that variance as its length.
Rgb mainAxis(const Matrix3 &covariance)
{
    Rgb axis{1, 0.7, 0.4};
    for (int round = 0; round < 12; ++round) {
        const double length = std::sqrt(dot(axis, axis));
        axis = covariance * Rgb{axis[0] / length, axis[1] / length, axis[2] / length};
    }
    return axis;
}

} // namespace

double ColorMixture::Gaussian::cost(const Rgb &color) const
{
    const auto [r, g, b] = minus(color, mean);
    const std::array<double, 9> &m = inverse.m;
    return offset + (r * r * m[0] + g * g * m[4] + b * b * m[8]) / 2 + r * g * m[1] + r * b * m[2] + g * b * m[5];
}

ColorMixture::Gaussian ColorMixture::fitted(const std::vector<Rgb> &samples, size_t total)
{
    // Without this much noise, a flat color would be infinitely likely.
    constexpr double noise = 2;
    Gaussian part{.covariance = {{noise, 0, 0, 0, noise, 0, 0, 0, noise}}};
    const auto count = double(samples.size());
    for (const Rgb &sample : samples) {
        for (size_t channel = 0; channel < 3; ++channel)
            part.mean[channel] += sample[channel] / count;
    }
    for (const Rgb &sample : samples) {
        const Rgb away = minus(sample, part.mean);
        for (size_t entry = 0; entry < 9; ++entry)
            part.covariance.m[entry] += away[entry / 3] * away[entry % 3] / count;
    }
    const std::array<double, 9> &m = part.covariance.m;
    const double determinant =
        m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) + m[2] * (m[3] * m[7] - m[4] * m[6]);
    part.inverse = part.covariance.inverted().value_or(Matrix3());
    part.offset = std::log(determinant) / 2 - std::log(count / double(total));
    return part;
}

void ColorMixture::refit(const std::vector<std::vector<Rgb>> &clusters, size_t total)
{
    m_parts.clear();
    for (const std::vector<Rgb> &cluster : clusters) {
        if (!cluster.empty())
            m_parts.push_back(fitted(cluster, total));
    }
}

// The widest cluster is split until there are enough (Orchard and Bouman), so nothing is left to chance.
ColorMixture::ColorMixture(const std::vector<Rgb> &samples)
{
    constexpr size_t parts = 8;
    std::vector<std::vector<Rgb>> clusters{samples};
    refit(clusters, samples.size());
    while (!m_parts.empty() && clusters.size() < parts) {
        const auto width = [](const Gaussian &part) {
            return dot(mainAxis(part.covariance), mainAxis(part.covariance));
        };
        const auto widest = std::ranges::max_element(m_parts, {}, width);
        std::vector<Rgb> &cluster = clusters[widest - m_parts.begin()];
        const auto beyond = std::stable_partition(cluster.begin(), cluster.end(),
                                                  [&, axis = mainAxis(widest->covariance)](const Rgb &color) {
                                                      return dot(minus(color, widest->mean), axis) < 0;
                                                  });
        if (beyond == cluster.begin() || beyond == cluster.end())
            break;
        std::vector<Rgb> other(beyond, cluster.end());
        cluster.resize(cluster.size() - other.size());
        clusters.push_back(std::move(other));
        refit(clusters, samples.size());
    }
    for (int round = 0; round < 2; ++round) {
        clusters.assign(m_parts.size(), {});
        for (const Rgb &color : samples)
            clusters[std::ranges::min_element(m_parts, {}, [&](const Gaussian &part) { return part.cost(color); })
                     - m_parts.begin()]
                .push_back(color);
        refit(clusters, samples.size());
    }
}

double ColorMixture::cost(const Rgb &color) const
{
    double least = 60;
    for (const Gaussian &part : m_parts)
        least = std::min(least, part.cost(color));
    return least;
}

} // namespace pixkiln
