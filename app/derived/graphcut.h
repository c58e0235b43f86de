#pragma once

#include <QPoint>
#include <QSize>

#include <array>
#include <vector>

namespace pixkiln {

/// A pixel's neighbors. The opposite of the one at `index` is at `index ^ 1`.
constexpr std::array<QPoint, 8> neighborSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};

/// For each neighbor, what it costs to put it on the other side. That is 0 beyond the picture's edge.
using Links = std::array<int, 8>;
/// For each pixel, row by row: 1 for inside, and 0 for outside.
using Labels = std::vector<uchar>;

/// The labels of least cost. `gains` says how much less each pixel costs inside than outside.
Labels minimumCut(QSize size, std::vector<int> gains, std::vector<Links> links);

} // namespace pixkiln
