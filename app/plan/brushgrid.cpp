// The distance to a segment is a convex function of the place. So within a cell it is greatest at a corner, and nowhere
// below its tangent plane at the center. Those two bounds decide all that is left out here, which changes no pixel.

#include "plan/brushgrid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace pixkiln {
namespace {

/// For each corner of a cell, how far it lies into a segment's soft edge: up to 0 is fully painted, and from 1 on is
/// not painted.
using Depths = std::array<double, 4>;

struct Reach {
    Depths least, most;
};

QPointF fromSegment(QPointF place, const QLineF &line)
{
    const QPointF way(line.dx(), line.dy()), offset = place - line.p1();
    const double along = QPointF::dotProduct(offset, way) / (QPointF::dotProduct(way, way) + 1e-20);
    return offset - std::clamp(along, 0., 1.) * way;
}

double lengthOf(QPointF way)
{
    return std::sqrt(QPointF::dotProduct(way, way));
}

Reach reachOf(const BrushSegment &segment, const QRectF &cell, double pixel)
{
    const auto depth = [&](double distance, double radius) {
        return (distance - radius * (1 - segment.softness) + pixel / 2) / (radius * segment.softness + pixel);
    };
    const QPointF away = fromSegment(cell.center(), segment.line);
    const double distance = lengthOf(away);
    const std::array corners{cell.topLeft(), cell.topRight(), cell.bottomLeft(), cell.bottomRight()};
    Reach reach{};
    for (size_t i = 0; i < corners.size(); ++i) {
        const double onPlane = distance + QPointF::dotProduct(away, corners[i] - cell.center()) / (distance + 1e-20);
        reach.least[i] = depth(onPlane, segment.mostRadius);
        reach.most[i] = depth(lengthOf(fromSegment(corners[i], segment.line)), segment.leastRadius);
    }
    return reach;
}

/// Those of the `listed` segments that matter in `cell`.
CellList thinned(const CellList &listed, const std::vector<BrushSegment> &segments, const QRectF &cell, double pixel)
{
    CellList kept;
    // While a cell is wholly empty or wholly painted, more of the same changes nothing.
    bool isEmpty = true, isFull = false;
    std::vector<Reach> reaches;
    for (size_t first = 0; first < listed.size(); first += reaches.size()) {
        const BrushSegment &stroke = segments[listed[first]];
        reaches.clear();
        for (size_t i = first; i < listed.size() && segments[listed[i]].stroke == stroke.stroke; ++i)
            reaches.push_back(reachOf(segments[listed[i]], cell, pixel));
        if (stroke.erases ? isEmpty : isFull)
            continue;

        const auto worst = [](const Reach &reach) { return std::ranges::max(reach.most); };
        const Reach &nearest = *std::ranges::min_element(reaches, {}, worst);
        const bool covers = worst(nearest) <= 0, replacesAll = covers && stroke.hasFullFlow && !stroke.isGuided;
        if (replacesAll)
            kept.clear();
        const size_t before = kept.size();
        for (size_t i = 0; i < reaches.size(); ++i) {
            const bool isOutdone = covers || std::ranges::equal(nearest.most, reaches[i].least, std::less_equal());
            if ((&reaches[i] == &nearest || !isOutdone) && std::ranges::min(reaches[i].least) < 1)
                kept.push_back(listed[first + i]);
        }
        if (kept.size() > before)
            isEmpty = replacesAll && stroke.erases, isFull = replacesAll && !stroke.erases;
    }
    return kept;
}

} // namespace

// Each round cuts every cell in four, and thins out the list that they inherit.
CellGrid brushGrid(const std::vector<BrushSegment> &segments, QSizeF extent, double pixel)
{
    constexpr int mostCells = 64;
    std::vector<CellList> lists{CellList(segments.size())};
    std::iota(lists[0].begin(), lists[0].end(), 0);
    int side = 1;
    for (; side < mostCells; side *= 2) {
        const QSizeF cell = extent / (2 * side);
        std::vector<CellList> finer;
        size_t entries = 0;
        for (int row = 0; row < 2 * side && entries <= mostCellEntries; ++row) {
            for (int column = 0; column < 2 * side; ++column) {
                finer.push_back(thinned(lists[row / 2 * side + column / 2], segments,
                                        {{column * cell.width(), row * cell.height()}, cell}, pixel));
                entries += finer.back().size();
            }
        }
        if (entries > mostCellEntries)
            break;
        lists = std::move(finer);
    }
    return gridOf({side, side}, lists);
}

} // namespace pixkiln
