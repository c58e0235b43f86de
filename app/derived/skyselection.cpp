// A first guess of the sky runs down each column for as long as that gains: smooth pixels of a sky's colors count for
// it, and all others and sharp edges count against it. The segmentation then finds the real outline, and the gaps in
// trees.

#include "derived/segmentation.h"

#include <cmath>

namespace pixkiln {
namespace {

/// A number for each pixel. Beyond the edge, the nearest one stands in.
struct Field {
    Field(QSize area, const std::function<double(int x, int y)> &make) : size(area)
    {
        for (int pixel = 0; pixel < size.width() * size.height(); ++pixel)
            values.push_back(make(pixel % size.width(), pixel / size.width()));
    }

    double at(int x, int y) const
    {
        return values[std::clamp(y, 0, size.height() - 1) * size.width() + std::clamp(x, 0, size.width() - 1)];
    }

    double meanAround(int x, int y) const
    {
        double sum = at(x, y);
        for (const QPoint step : neighborSteps)
            sum += at(x + step.x(), y + step.y());
        return sum / 9;
    }

    QSize size;
    std::vector<double> values;
};

/// Blue, or light. Foliage is light and green.
bool maySky(const Rgb &color)
{
    const auto [r, g, b] = color;
    return g < std::max(r, b) + 20 && ((b > r + 8 && b > 50) || std::min({r, g, b}) > 90 || r > 200);
}

/// How much each pixel speaks for the sky reaching down to it.
Field gainsOf(const Segmentation &picture)
{
    constexpr int frame = 5; // Scans often have a dark frame.
    const QSize size = picture.size();
    const auto colorAt = [&](int x, int y) {
        return picture.colors()[std::min(y, size.height() - 1) * size.width() + x];
    };
    const Field light(size, [&](int x, int y) { return (colorAt(x, y)[0] + colorAt(x, y)[1] + colorAt(x, y)[2]) / 3; });
    const Field detail(size, [&](int x, int y) { return std::abs(light.at(x, y) - light.meanAround(x, y)); });
    const Field texture(size, [&](int x, int y) { return detail.meanAround(x, y); });
    return {size, [&](int x, int y) {
                if (y < frame)
                    return 0.;
                // Leaves and waves are rough all over, but a cloud's edge has smooth pixels beside it.
                double roughness = texture.at(x, y), edge = 0;
                for (const QPoint step : neighborSteps)
                    roughness = std::min(roughness, texture.at(x + 3 * step.x(), y + 3 * step.y()));
                // The land is darker than the sky, and a cloud is lighter.
                for (size_t channel = 0; channel < 3; ++channel) {
                    const double drop = colorAt(x, y - 1)[channel] - colorAt(x, y + 1)[channel];
                    edge = std::max({edge, drop, -0.3 * drop});
                }
                const double smoothness = std::clamp(1.5 * (0.9 + light.at(x, y) / 170 - roughness), -2., 1.);
                return (maySky(colorAt(x, y)) ? smoothness : -2) - 0.6 * std::max(edge - 12, 0.);
            }};
}

/// For each column, the number of rows of sky.
std::vector<int> skylineOf(const Field &gains)
{
    constexpr int reach = 4;
    std::vector<int> rows(gains.size.width());
    for (int x = 0; x < gains.size.width(); ++x) {
        double sum = 0, most = 0;
        for (int y = 0; y < gains.size.height(); ++y) {
            for (int dx = -reach; dx <= reach; ++dx)
                sum += gains.at(x + dx, y);
            if (sum > most)
                most = sum, rows[x] = y + 1;
        }
    }
    return rows;
}

} // namespace

Labels findSky(const Image &picture, const std::stop_token &stop)
{
    const int width = picture.width(), height = picture.height();
    const Segmentation segmentation(picture, 8);
    const std::vector<int> skyline = skylineOf(gainsOf(segmentation));
    std::vector<int> sorted = skyline;
    std::ranges::sort(sorted);
    const int horizon = sorted[sorted.size() * 19 / 20];
    Labels labels;
    std::vector<double> priors;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            labels.push_back(y < std::min(skyline[x], horizon));
            // Water and snow can have the sky's colors, but they lie below its lowest part.
            const double byPlace = labels.back() ? 2.5 : -1 - 150. * std::max(y - horizon, 0) / height;
            priors.push_back(byPlace - (maySky(segmentation.colors()[y * width + x]) ? 0 : 2));
        }
    }
    if (std::ranges::count(labels, 1) < std::ssize(labels) / 100)
        return Labels(labels.size());
    return segmentation.improved(std::move(labels), priors, 4, stop);
}

} // namespace pixkiln
