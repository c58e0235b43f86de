#pragma once

#include "core/recipe/dabs.h"
#include "plan/operations.h"

// Each of these takes dabs that lie on a picture of `fullSize`, which is being rendered at `size`.

namespace pixkiln {

/// Adds the picture that kernels/header/spots.cl reads. As constants, their number would be part of the program.
NodeId addSpots(const Operations &operations, const QList<Dab> &dabs, QSize fullSize, QSize size);

/// A patch for each spot, which reads the spot and its source. It makes the spot's pixels, or if `tableWidth` is not 0,
/// the rows of its dabs in a table.
std::vector<Patch> patchesOf(const QList<Dab> &dabs, QSize fullSize, QSize size, int tableWidth = 0);

} // namespace pixkiln
