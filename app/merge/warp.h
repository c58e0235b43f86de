#pragma once

#include "merge/raster.h"

#include <QRect>

namespace pixkiln::merge {

/// Turns the motions from each frame to the next into those from the frame `reference` to each frame.
std::vector<Matrix3> motionsFrom(size_t reference, const std::vector<Matrix3> &toNext);

/// A rectangle of the reference frame that all frames cover. `motions` lead from it to each; all are of one `size`.
QRect commonArea(const std::vector<Matrix3> &motions, QSize size);

/// What `frame` shows of the reference frame's `area`, resampled with a Lanczos filter.
Raster<Rgba> warped(const Image &frame, const Matrix3 &motion, const QRect &area);

} // namespace pixkiln::merge
