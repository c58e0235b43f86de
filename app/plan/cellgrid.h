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

/// A grid of at most `cells` over `extent`, for items with these `bounds`. It is coarser if its lists would be too
/// long.
CellGrid cellGrid(const std::vector<QRectF> &bounds, QSizeF extent, QSize cells = {64, 64});

} // namespace pixkiln
