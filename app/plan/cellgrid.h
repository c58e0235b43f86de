#pragma once

#include "plan/schedule.h"

#include <QRectF>

namespace pixkiln {

/// For each cell of a grid, the items that touch it, so that a pixel need visit only those.
struct CellGrid {
    QSize cells;
    /// Where each cell's list starts, counted from the first of these values; where the last list ends; and then the
    /// lists, of indexes in rising order.
    Constants values;
};

using CellList = std::vector<int>;
/// A grid is made coarser if all its lists together would be longer than this.
constexpr size_t mostCellEntries = 2'000'000;

/// `lists` has one for each cell, row by row.
CellGrid gridOf(QSize cells, const std::vector<CellList> &lists);

/// A grid of at most `cells` over `extent`, for items with these `bounds`.
CellGrid cellGrid(const std::vector<QRectF> &bounds, QSizeF extent, QSize cells = {64, 64});

} // namespace pixkiln
