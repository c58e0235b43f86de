#pragma once

#include "plan/operations.h"

// Nodes whose pixels come from other positions of their input; see kernels/schedules/warp.cl.

namespace pixkiln {

enum class Sampling {
    Nearest, ///< For moves by whole pixels.
    Bilinear,
    Averaged, ///< Averages the patch of input that a pixel covers, for transforms that shrink.
};

/// `function` returns the position in `input` of each output pixel, which must be within `footprint`. It can also read
/// `pictures`.
NodeId addWarp(const Operations &operations, Function function, QSize size, NodeId input,
               const std::vector<NodeId> &pictures, Footprint footprint, Sampling sampling);

NodeId addTransform(const Operations &operations, NodeId input, QSize size, const Matrix3 &toInput, Edge edge,
                    Sampling sampling);

/// `input` cropped or padded to `size`, aligned at the top left. The padding is transparent.
NodeId addCanvasOfSize(const Operations &operations, NodeId input, QSize size);

} // namespace pixkiln
