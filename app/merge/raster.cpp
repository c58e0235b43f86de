#include "merge/raster.h"

namespace pixkiln::merge {

template <typename T>
Raster<T> halved(const Raster<T> &raster)
{
    const auto binomial = [](const auto &at, int first) {
        return (at(first) + at(first + 3)) * 0.125f + (at(first + 1) + at(first + 2)) * 0.375f;
    };
    Raster<T> result(cellsOf(raster.size(), 2));
    forEachRow(result.size(), [&](int y) {
        std::vector<T> line(raster.width());
        for (int x = 0; x < raster.width(); ++x)
            line[x] = binomial([&](int row) { return raster(x, std::clamp(row, 0, raster.height() - 1)); }, 2 * y - 1);
        for (int x = 0; x < result.width(); ++x)
            result(x, y) =
                binomial([&](int column) { return line[std::clamp(column, 0, raster.width() - 1)]; }, 2 * x - 1);
    });
    return result;
}

template Raster<float> halved(const Raster<float> &);
template Raster<Rgba> halved(const Raster<Rgba> &);

Raster<float> blurred(const Raster<float> &raster, int radius)
{
    const int width = raster.width();
    const auto addTap = [radius](std::span<float> sums, const float *values, int offset) {
        const float weight = float(radius + 1 - std::abs(offset)) / float((radius + 1) * (radius + 1));
        for (size_t x = 0; x < sums.size(); ++x)
            sums[x] += weight * values[x];
    };
    Raster<float> result(raster.size());
    forEachRow(raster.size(), [&](int y) {
        std::vector<float> padded(width + 2 * radius);
        const std::span line = std::span(padded).subspan(radius, width);
        for (int offset = -radius; offset <= radius; ++offset)
            addTap(line, &raster.clamped(0, y + offset), offset);
        std::fill_n(padded.begin(), radius, line.front());
        std::fill_n(padded.rbegin(), radius, line.back());
        for (int offset = -radius; offset <= radius; ++offset)
            addTap(result.row(y), line.data() + offset, offset);
    });
    return result;
}

} // namespace pixkiln::merge
