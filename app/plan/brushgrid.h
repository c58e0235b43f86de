#pragma once

#include "plan/cellgrid.h"

#include <QLineF>

namespace pixkiln {

/// One straight piece of a brush stroke.
struct BrushSegment {
    QLineF line;
    double leastRadius = 0, mostRadius = 0; ///< They differ where the pen's pressure changes.
    double softness = 0;
    qsizetype stroke = 0;
    bool erases = false;
    bool hasFullFlow = true;
    bool isGuided = false;
};

/// A grid over `extent` in which each cell lists only the segments that can change one of its pixels. So what is
/// painted over costs nothing, and of a wide stroke only the few nearest segments count. `pixel` is the least width of
/// an edge.
CellGrid brushGrid(const std::vector<BrushSegment> &segments, QSizeF extent, double pixel);

} // namespace pixkiln
