#include "merge/highlightfill.h"

namespace pixkiln::merge {
namespace {

constexpr int cellsAcross = 400, smoothingRounds = 150;

// The fill is worked out on a coarse grid. A cell has its color with an alpha of 1, or else is all 0, so a sum of cells
// divided by its alpha is the mean of those that have a color.

Rgba normalized(const Rgba &sum)
{
    return sum[3] > 0 ? sum * (1 / sum[3]) : Rgba{};
}

Rgba meanAround(const Raster<Rgba> &cells, QPoint cell)
{
    Rgba sum{};
    for (int tap = 0; tap < 9; ++tap)
        sum = sum + cells.clamped(cell.x() + tap % 3 - 1, cell.y() + tap / 3 - 1);
    return normalized(sum);
}

/// Spreads the colors into the `empty` cells ring by ring, and then evens out the streaks that this leaves.
void spread(Raster<Rgba> &cells, std::vector<QPoint> empty)
{
    std::vector<QPoint> filled;
    for (size_t before = 1; before != filled.size();) {
        before = filled.size();
        const Raster<Rgba> previous = cells;
        std::erase_if(empty, [&](QPoint cell) {
            const bool isReached = (cells(cell.x(), cell.y()) = meanAround(previous, cell))[3] > 0;
            if (isReached)
                filled.push_back(cell);
            return isReached;
        });
    }
    for (int round = 0; round < smoothingRounds; ++round) {
        for (const QPoint cell : filled)
            cells(cell.x(), cell.y()) = meanAround(cells, cell);
    }
}

} // namespace

void fillHighlights(Raster<Rgba> &light, const Raster<float> &holes, float bright)
{
    const int side = std::max(2, light.longerSide() / cellsAcross);
    Raster<Rgba> cells(cellsOf(light.size(), side));
    std::vector<QPoint> empty;
    for (int row = 0; row < cells.height(); ++row) {
        for (int column = 0; column < cells.width(); ++column) {
            Rgba sum{};
            bool hasHole = false;
            forEachInCell(light.size(), side, column, row, [&](int x, int y) {
                const Rgba &pixel = light(x, y);
                if (holes(x, y) > 0.05f)
                    hasHole = true;
                else if (maxRgb(pixel) > bright)
                    sum = sum + Rgba{pixel[0], pixel[1], pixel[2], 1};
            });
            cells(column, row) = normalized(sum);
            if (hasHole && sum[3] == 0)
                empty.emplace_back(column, row);
        }
    }
    spread(cells, std::move(empty));

    forEachPixel(light.size(), [&](int x, int y) {
        if (holes(x, y) <= 0)
            return;
        const Rgba fill = normalized(cells.enlarged(side, x, y));
        Rgba &pixel = light(x, y);
        // The clipped value is still a lower bound.
        for (size_t channel = 0; channel < 3; ++channel)
            pixel[channel] += holes(x, y) * std::max(fill[channel] - pixel[channel], 0.f);
    });
}

} // namespace pixkiln::merge
