#include "plan/cellgrid.h"

#include <algorithm>

namespace pixkiln {

CellGrid cellGrid(const std::vector<QRectF> &bounds, QSizeF extent, QSize cells)
{
    const auto cellAt = [&](QPointF place) {
        return QPoint(int(std::clamp(place.x() / extent.width() * cells.width(), 0., cells.width() - 1.)),
                      int(std::clamp(place.y() / extent.height() * cells.height(), 0., cells.height() - 1.)));
    };
    std::vector<QRect> covered;
    size_t entries = 0;
    for (const QRectF &rect : bounds) {
        covered.emplace_back(cellAt(rect.topLeft()), cellAt(rect.bottomRight()));
        entries += size_t(covered.back().width()) * covered.back().height();
    }
    if (entries > mostCellEntries && cells.height() > 1)
        return cellGrid(bounds, extent, (cells / 2).expandedTo({1, 1}));

    std::vector<CellList> lists(size_t(cells.width()) * cells.height());
    for (size_t item = 0; item < covered.size(); ++item) {
        for (int y = covered[item].top(); y <= covered[item].bottom(); ++y)
            for (int x = covered[item].left(); x <= covered[item].right(); ++x)
                lists[y * cells.width() + x].push_back(int(item));
    }
    return gridOf(cells, lists);
}

CellGrid gridOf(QSize cells, const std::vector<CellList> &lists)
{
    Constants values{float(lists.size() + 1)};
    for (const CellList &list : lists)
        values.push_back(values.back() + float(list.size()));
    for (const CellList &list : lists)
        values.insert(values.end(), list.begin(), list.end());
    return {cells, values};
}

} // namespace pixkiln
